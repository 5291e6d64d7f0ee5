// A simulated machine's serial line, as a port that other programs open.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "host/support/descriptor.hpp"

namespace host::board {

class PseudoTerminal {
 public:
  PseudoTerminal();

  // Such as /dev/pts/3. Any number of programs may open it, one after another.
  const std::filesystem::path& path() const { return path_; }
  // What they have written, after waiting at most that long for the first byte.
  std::string read(int milliseconds = 0);
  // As on a real line, what nobody reads is lost in the end.
  void write(std::string_view bytes);

 private:
  Descriptor master_;
  std::filesystem::path path_;
  Descriptor held_open_;  // or the line would hang up after each program
};

}  // namespace host::board
