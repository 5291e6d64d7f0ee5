// The program of docs/tutorial/first-crash.md, run as a user would run it.
#include <fmt/core.h>

#include "sim/elf.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/process.hpp"

namespace {

using Catch::Contains;

const std::string kCrash = "build/crash/crash.elf";

}  // namespace

TEST_CASE("exec's screen shows a crash as the debugger caught it, with the pipeline untouched") {
  const std::string model = GENERATE("fast", "rtl");
  const auto outcome = support::run_command(
      fmt::format("build/bin/voxbeam exec {} --model {} --script examples/crash/crash-trap.script "
                  "--max-cycles 500000 --screen-text /dev/stdout",
                  kCrash, model));
  const std::uint32_t block = sim::read_elf(kCrash).symbols.at("block");
  CHECK_THAT(outcome.output, Contains("fatal trap") && Contains("CRASH at pc 8000") &&
                                 Contains("jump to a misaligned address") &&
                                 Contains("mtval 656c6262") &&
                                 Contains(fmt::format("a0 {:08x}", block)));
  if (model == "rtl") CHECK_THAT(outcome.output, Contains("jalr    flush"));
}

TEST_CASE("the window runs firmware that is not the game, on either model") {
  const std::string model = GENERATE("fast", "rtl");
  const auto outcome = support::run_command(
      fmt::format("env SDL_VIDEODRIVER=dummy build/bin/voxbeam play --firmware {} --model {} "
                  "--seconds 0.2 --save-snapshot /dev/null",
                  kCrash, model));
  INFO(outcome.errors);
  CHECK(outcome.status == 0);
}
