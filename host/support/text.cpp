#include "host/support/text.hpp"

#include <fmt/core.h>
#include <iconv.h>

#include <algorithm>
#include <cstdint>
#include <stdexcept>
#include <system_error>

namespace host {

Text::Text(std::string_view bytes)
    : unconverted_(bytes),
      is_converted_(bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
  if (constexpr std::string_view kMark = "\xEF\xBB\xBF"; bytes.starts_with(kMark)) {
    unconverted_.remove_prefix(kMark.size());
  }
  if (!is_converted_) return;

  converted_.resize(bytes.size() / 2 * 3);
  char *from = const_cast<char*>(bytes.data()), *to = converted_.data();
  std::size_t left = bytes.size(), room = converted_.size();
  const iconv_t converter = iconv_open("UTF-8", "UTF-16");
  if (reinterpret_cast<std::intptr_t>(converter) == -1) {
    throw std::system_error(errno, std::generic_category(), "cannot convert UTF-16");
  }
  iconv(converter, &from, &left, &to, &room);
  iconv_close(converter);
  converted_.resize(converted_.size() - room);
  unconverted_ = {from, left};
}

Text::Text(std::string_view bytes, std::string_view name) : Text(bytes) {
  if (!is_converted_ || unconverted_.empty()) return;
  throw std::runtime_error(
      fmt::format("{}:{}: the file begins as UTF-16, but is not that here; save it as UTF-8", name,
                  1 + std::ranges::count(converted_, '\n')));
}

}  // namespace host
