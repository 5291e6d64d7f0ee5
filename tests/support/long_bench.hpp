// A benchmark that outlasts the usual time limit.
#pragma once

#include <fstream>
#include <nlohmann/json.hpp>
#include <string>

#include "tests/support/catch.hpp"
#include "tests/support/process.hpp"

namespace support {

// Each row of its table counts as a sign of life. Its figures are kept, as build/tests/NAME.json.
inline nlohmann::json long_bench(const std::string& name, const std::string& options) {
  Process process("build/bin/voxbeam bench --json " + options);
  for (std::string rows; process.running(); rows = process.errors()) {
    REQUIRE(eventually([&] { return !process.running() || process.errors() != rows; }));
  }
  const Outcome outcome = process.wait();
  std::ofstream("build/tests/" + name + ".json") << outcome.output;
  CAPTURE(options, outcome.errors);
  REQUIRE(outcome.status == 0);
  return nlohmann::json::parse(outcome.output);
}

}  // namespace support
