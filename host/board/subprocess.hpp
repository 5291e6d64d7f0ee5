// Another program, run to its end.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace host::board {

struct Finished {
  bool succeeded = false;
  std::string output;  // both streams
};

// Nothing if there is no such program. With `echo`, its output also goes to standard error as it
// comes, made printable. No shell sees the words.
std::optional<Finished> run_program(std::vector<std::string> words, bool echo = false);

}  // namespace host::board
