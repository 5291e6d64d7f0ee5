// Where a shared world is, and the code that lets a guest in, as people type them.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace host::share {

struct Address {
  std::string host;  // a name, or an IPv4 address
  std::uint16_t port = 0;

  // Throws std::invalid_argument unless it is HOST:PORT.
  static Address parse(std::string_view text);
  std::string text() const;
};

// Twelve letters and digits that are hard to mistake for each other, in three groups.
std::string random_code();
// What counts of a code: case, spaces and hyphens do not.
std::string essence_of(std::string_view code);

}  // namespace host::share
