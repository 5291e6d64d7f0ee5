// Text from users and their files, made safe to show.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <string>
#include <string_view>

namespace host {

// One line, in which control characters and bytes that are not UTF-8 are spelt as C's escapes.
inline std::string printable(std::string_view text) {
  // fmt would escape quotes and backslashes too, so it is given only what lies between them.
  std::string line;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find_first_of("\"\\"), text.size());
    const std::string quoted = fmt::format("{:?}", text.substr(0, end));
    line.append(quoted, 1, quoted.size() - 2).append(text.substr(end, 1));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return line;
}

// Passes another program's output on to standard error. Lines and progress bars keep their shape,
// and nothing else may steer the terminal.
inline void relay(std::string_view text) {
  while (!text.empty()) {
    const std::size_t end = std::min(text.find_first_of("\t\r\n"), text.size());
    std::fputs(printable(text.substr(0, end)).append(text.substr(end, 1)).c_str(), stderr);
    text.remove_prefix(std::min(end + 1, text.size()));
  }
}

// A line on standard error, under the program's name. A terminal that has gone is no failure.
inline void tell(std::string_view text) {
  std::fputs(("voxbeam: " + printable(text) + '\n').c_str(), stderr);
}

}  // namespace host
