// `voxbeam serve`, for as long as a test needs it.
#pragma once

#include <fstream>
#include <string>

#include "tests/support/catch.hpp"
#include "tests/support/process.hpp"

namespace test {

inline const std::string kServe = "build/bin/voxbeam serve ";

struct ServedBoard {
  explicit ServedBoard(const std::string& arguments) : process(kServe + arguments) {
    support::eventually([this] { return process.output().ends_with('\n') || !process.running(); });
    REQUIRE(process.running());
    port = process.output().substr(0, process.output().find('\n'));
  }

  std::string registers(const std::string& timeout) const {
    const auto outcome = support::run_command("build/bin/voxbeam registers --timeout " + timeout +
                                              " --board " + port);
    return outcome.output + outcome.errors;
  }
  void type(const std::string& text) const { std::ofstream(port) << text; }

  support::Process process;
  std::string port;
};

}  // namespace test
