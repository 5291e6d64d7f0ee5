// What can be checked of a board without placing it: the DVI serialiser, and the flow's verdicts.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <random>
#include <string>

#include "dvi_serialiser/Vdvi_serialiser.h"
#include "tests/support/catch.hpp"
#include "tests/support/power_up.hpp"
#include "tests/support/process.hpp"
#include "tests/support/waves.hpp"

namespace {

std::string clock_entry(const std::string& net, double constraint, double achieved) {
  return fmt::format(R"("$glbnet${}": {{"constraint": {}, "achieved": {}}})", net, constraint,
                     achieved);
}

// Runs report.py on a report whose other three clocks are in order.
support::Outcome judge(const std::string& last_clocks, double crossing_ns = 5) {
  const support::ScratchDirectory scratch;
  std::ofstream(scratch / "report.json") << fmt::format(
      R"({{"fmax": {{{0}, {1}, {2}, {3}}}, "utilization": {{"TRELLIS_COMB": {4},
          "TRELLIS_FF": {4}, "DP16KD": {4}, "MULT18X18D": {4}}},
          "critical_paths": [{{"from": "posedge clk_pix", "to": "posedge clk_dvi",
                              "path": [{{"delay": {5}}}]}}]}})",
      clock_entry("clk_cpu", 50, 55), clock_entry("clk_pix", 40, 90),
      clock_entry("clk_dvi", 200, 300), last_clocks, R"({"used": 7, "available": 28})",
      crossing_ns);
  return support::run_command("python3 tools/fpga/report.py rtl/soc/memory_map.toml " +
                              scratch / "report.json");
}

void check_fails(const support::Outcome& outcome, const std::string& cause) {
  CAPTURE(cause, outcome.errors);
  CHECK(outcome.status > 0);
  CHECK(outcome.errors.substr(0, outcome.errors.find('\n')).find(cause) != std::string::npos);
}

}  // namespace

TEST_CASE("Each DVI lane sends its symbols from bit 0, in step with the clock lane") {
  // The reset arrives a fast cycle early, on time or late, and the symbols take two to settle.
  const int reset_delay = GENERATE(0, 1, 2);
  constexpr int kPixels = 100, kResetPixels = 2;
  std::mt19937 random(1);
  test::RandomPowerUp context(reset_delay + 1);
  test::Traceable<Vdvi_serialiser> design(&context);

  std::array<std::string, 4> wanted, sent;
  for (int pixel = 0; pixel < kPixels; ++pixel) {
    const std::uint64_t symbols = random() % (1U << 30) | 0b00000'11111ULL << 30;
    for (int bit = 0; bit < 40; ++bit) wanted[bit / 10] += "01"[symbols >> bit & 1];
    for (int edge = 0; edge < 5; ++edge) {
      design.rst_pix_i = 5 * pixel + edge < 5 * kResetPixels + reset_delay;
      design.symbols_i = (edge < 2 ? random() : symbols) % (1U << 30);
      design.clk_dvi_i = 0;
      design.eval();
      design.clk_dvi_i = 1;
      design.eval();
      for (int bit = 0; bit < 8; ++bit) sent[bit / 2] += "01"[design.bits_o >> bit & 1];
    }
  }

  constexpr std::size_t kFirst = 10 * kResetPixels, kLength = 10 * (kPixels - kResetPixels - 2);
  const std::size_t start = sent[0].find(wanted[0].substr(kFirst, kLength));
  REQUIRE(start != std::string::npos);
  for (int lane = 1; lane < 4; ++lane) {
    CHECK(sent[lane].substr(start, kLength) == wanted[lane].substr(kFirst, kLength));
  }
}

TEST_CASE("A report passes only if every clock is constrained to its rate and meets it") {
  const std::string good = clock_entry("clk_ray", 100, 104.25);
  const support::Outcome passed = judge(good);
  CHECK(passed.status == 0);
  CHECK(passed.output.find("104.2 MHz") != std::string::npos);

  check_fails(judge(clock_entry("clk_ray", 100, 99.9)), "clk_ray reaches 99.90 MHz");
  check_fails(judge(clock_entry("clk_ray", 12, 104)), "clk_ray is constrained to 12.0 MHz");
  check_fails(judge(good + "," + clock_entry("stray", 12, 99)), "stray is a clock with no known");
  check_fails(judge(clock_entry("clk_pix_too", 40, 90)), "clk_ray was not timed");
  check_fails(judge(good, 10.5), "clk_pix to clk_dvi takes 10.50 ns");
  check_fails(judge("]"), "not a readable nextpnr report");
}

TEST_CASE("An unknown board and a missing tool are named") {
  const std::string make = "env -u MAKEFLAGS make ";
  check_fails(
      support::run_command(make + "bitstream BOARD=ulx3s-99f"),
      "no board called 'ulx3s-99f'. Choose one of: icepi-zero tangnano20k ulx3s-12f ulx3s-25f");
  check_fails(support::run_command(make + "flash SETUP=true OPENFPGALOADER=absent-loader"),
              "absent-loader is not installed");
  check_fails(support::run_command(make + "-o setup bitstream YOSYS=absent NEXTPNR=sh ECPPACK=sh"),
              "absent is not installed");
}
