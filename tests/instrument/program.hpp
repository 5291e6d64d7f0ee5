// The real program, and what the tests of its instruments run on it.
#pragma once

#include <string>
#include <string_view>

#include "tests/support/catch.hpp"
#include "tests/support/process.hpp"

namespace instrument_test {

inline const std::string kVoxbeam = "build/bin/voxbeam ";
inline const std::string kSums = "build/tests/instrument-programs/sums.elf";
inline const std::string kExecSums = "exec " + kSums + " ";
// Quick to load and to draw.
inline const std::string kRender = "render --view 48 --resolution half --camera=0.5,~10,0.5,0,-30 ";

inline bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

inline support::Outcome voxbeam(const std::string& arguments, int status) {
  support::Outcome outcome = support::run_command(kVoxbeam + arguments);
  CAPTURE(arguments, outcome.errors);
  REQUIRE(outcome.status == status);
  return outcome;
}

// The number that follows the first `label` in `text`.
inline unsigned long number_after(const std::string& text, const std::string& label,
                                  int base = 10) {
  CAPTURE(text, label);
  REQUIRE(contains(text, label));
  return std::stoul(text.substr(text.find(label) + label.size()), nullptr, base);
}

}  // namespace instrument_test
