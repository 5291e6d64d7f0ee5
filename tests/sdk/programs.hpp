// The real program, and what the tests of the SDK run on it.
#pragma once

#include <fstream>
#include <string>

#include "tests/support/catch.hpp"
#include "tests/support/process.hpp"

namespace sdk_test {

using Catch::Contains;

inline const std::string kVoxbeam = "build/bin/voxbeam ";

inline std::string program(const std::string& name) {
  return "build/tests/sdk-programs/" + name + ".elf ";
}

inline support::Outcome require_success(const std::string& command) {
  support::Outcome outcome = support::run_command(command);
  CAPTURE(command, outcome.output, outcome.errors);
  REQUIRE(outcome.status == 0);
  return outcome;
}

// With that on its standard input.
inline support::Outcome exec(const std::string& arguments, const std::string& input) {
  const support::ScratchDirectory folder;
  std::ofstream(folder / "input") << input;
  return support::run_command(kVoxbeam + "exec " + arguments + " <" + folder / "input");
}

}  // namespace sdk_test
