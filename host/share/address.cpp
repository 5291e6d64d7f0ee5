#include "host/share/address.hpp"

#include <fmt/core.h>

#include <cctype>
#include <stdexcept>

#include "host/share/secrecy.hpp"
#include "host/support/number_text.hpp"

namespace host::share {

Address Address::parse(std::string_view text) {
  const std::size_t colon = text.rfind(':');
  if (colon != text.find(':')) {
    throw std::invalid_argument(fmt::format("'{}' is IPv6, and only IPv4 is served", text));
  }
  const auto port =
      colon == std::string_view::npos
          ? std::nullopt
          : number_within<std::uint16_t>(std::string(text.substr(colon + 1)), 0, UINT16_MAX);
  if (!port || colon == 0) {
    throw std::invalid_argument(
        fmt::format("'{}' is not ADDRESS:PORT, such as 192.168.1.5:7447", text));
  }
  return {std::string(text.substr(0, colon)), *port};
}

std::string Address::text() const { return fmt::format("{}:{}", host, port); }

std::string random_code() {
  constexpr std::string_view kLetters = "abcdefghjkmnpqrstuvwxyz23456789";
  std::string code;
  for (int count = 0; count < 12; ++count) {
    if (count != 0 && count % 4 == 0) code += '-';
    code += kLetters[random_below(kLetters.size())];
  }
  return code;
}

std::string essence_of(std::string_view code) {
  std::string essence;
  for (const unsigned char letter : code) {
    if (letter != '-' && std::isspace(letter) == 0)
      essence += static_cast<char>(std::tolower(letter));
  }
  return essence;
}

}  // namespace host::share
