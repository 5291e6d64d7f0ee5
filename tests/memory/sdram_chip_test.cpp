// The SDRAM model itself: the controller's tests are worth only as much as it refuses.
#include "sim/pins/sdram_chip.hpp"

#include <string>
#include <vector>

#include "sim/pins/violation.hpp"
#include "tests/support/catch.hpp"

namespace {

using sim::pins::SdramChip;
using sim::pins::SdramPins;
using enum sim::pins::SdramCommand;

constexpr sim::pins::SdramGeometry kSmall{.row_bits = 11, .column_bits = 8};
constexpr std::uint16_t kA10 = 1 << 10;
constexpr std::uint16_t kBurst8Latency3 = 0x33;

struct Step {
  unsigned after;  // cycles since the step before
  SdramPins pins;
};
using Script = std::vector<Step>;

Script operator+(Script first, const Script& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

Script warm_up(unsigned refreshes) {
  return Script{{20'001, {kPrecharge, 0, kA10}}} + Script(refreshes, {7, {kRefresh}});
}
Script power_up() { return warm_up(8) + Script{{7, {kLoadMode, 0, kBurst8Latency3}}}; }
Script row_open() { return power_up() + Script{{2, {kActivate}}}; }
Script write_burst(unsigned after) {
  return Script{{after, {.command = kWrite, .dq_enable = true}}} +
         Script(7, {1, {.dq_enable = true}});
}

// The chip's complaint, or nothing.
std::string play(SdramChip& chip, const Script& script) {
  try {
    for (const Step& step : script) {
      for (unsigned i = 1; i < step.after; ++i) chip.clock({});
      chip.clock(step.pins);
    }
  } catch (const sim::pins::Violation& violation) {
    return violation.what();
  }
  return "";
}

std::string play(const Script& script, sim::pins::SdramGeometry geometry = kSmall) {
  SdramChip chip(geometry);
  return play(chip, script);
}

void check_refused(const std::string& rule, const std::string& complaint) {
  CAPTURE(rule, complaint);
  CHECK(complaint.find(rule) != std::string::npos);
}

// The script is legal, and breaks `rule` if its last step comes one cycle sooner.
void check_least_gap(const std::string& rule, Script script) {
  CHECK(play(script).empty());
  --script.back().after;
  check_refused(rule, play(script));
}

}  // namespace

TEST_CASE("The SDRAM model holds every timing to the cycle") {
  check_least_gap("200 us", warm_up(0));
  check_least_gap("tRP", warm_up(0) + Script{{3, {kRefresh}}});
  check_least_gap("tRFC", warm_up(2));
  check_least_gap("tMRD", row_open());
  check_least_gap("tRCD", row_open() + Script{{3, {kRead}}});
  check_least_gap("tRAS", row_open() + Script{{5, {kPrecharge}}});
  check_least_gap("tRRD", row_open() + Script{{2, {kActivate, 1}}});
  check_least_gap("tRP", row_open() + Script{{9, {kPrecharge}}, {3, {kActivate}}});
  check_least_gap("tWR", row_open() + write_burst(3) + Script{{2, {kPrecharge}}});
  check_least_gap("during a burst", row_open() + Script{{3, {kRead}}, {8, {kPrecharge, 1, kA10}}});
  check_least_gap("cuts a burst", row_open() + Script{{3, {kRead}}, {8, {kRead}}});
  check_least_gap("before a read has left",
                  row_open() + Script{{3, {kRead}}, {12, {.command = kWrite, .dq_enable = true}}});

  CHECK(play(warm_up(1) + Script{{781, {kRefresh}}}, {}).empty());
  check_refused("tREFI", play(warm_up(1) + Script{{782, {}}}, {}));
}

TEST_CASE("The SDRAM model refuses commands that its state does not allow") {
  check_refused("bank open", play({{20'001, {kRefresh}}}));
  check_refused("8 refreshes", play(warm_up(7) + Script{{7, {kLoadMode, 0, kBurst8Latency3}}}));
  check_refused("unsupported mode", play(warm_up(8) + Script{{7, {kLoadMode, 0, 0x13}}}));
  check_refused("before the mode load", play(warm_up(8) + Script{{7, {kActivate}}}));
  check_refused("beyond the chip", play(power_up() + Script{{9, {kActivate, 0, 1 << 11}}}));
  check_refused("closed bank", play(row_open() + Script{{9, {kRead, 1}}}));
  check_refused("open bank", play(row_open() + Script{{9, {kActivate}}}));
  check_refused("bank open", play(row_open() + Script{{9, {kRefresh}}}));
  check_refused("auto-precharge", play(row_open() + Script{{9, {kRead, 0, kA10}}}));
  check_refused("floats", play(row_open() + Script{{9, {kWrite}}}));
  check_refused("burst stop", play(row_open() + Script{{9, {kBurstStop}}}));
  CHECK_THROWS_AS(SdramChip({.data_bits = 8}), std::invalid_argument);
}

TEST_CASE("The SDRAM model gives a read's words after the CAS latency, wrapping in the burst") {
  SdramChip chip(kSmall);
  for (std::uint8_t i = 0; i < 16; ++i) chip.bytes()[i] = i;
  REQUIRE(play(chip, row_open() + Script{{3, {kRead, 0, 7}}}).empty());
  CHECK(chip.clock({}) != 0x0F0E);
  CHECK(chip.clock({}) == 0x0F0E);  // for the third edge after the read
  CHECK(chip.clock({.dqm = 3}) == 0x0100);
  CHECK(chip.clock({}) != 0x0302);
  CHECK(chip.clock({}) == 0x0504);
}
