// Numbers as people type them.
#pragma once

#include <charconv>
#include <optional>
#include <string_view>

namespace host {

// The decimal number that is the whole of `text`, if it is from `least` to `greatest`.
template <typename Number>
std::optional<Number> number_within(std::string_view text, Number least, Number greatest) {
  Number value{};
  const char* const end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, value);
  if (error == std::errc{} && stop == end && value >= least && value <= greatest) return value;
  return std::nullopt;
}

}  // namespace host
