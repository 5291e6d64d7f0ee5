// The RTL's port contracts are checked in the whole SoC.
#include "sim/pins/violation.hpp"
#include "sim/rtl/board.hpp"
#include "tests/support/catch.hpp"

TEST_CASE("a debug command that changes before it is done stops the SoC's simulation") {
  constexpr std::uint8_t kDebugWord = 5;  // of cpu_pkg::debug_command_e
  constexpr unsigned kAmpleCycles = 2000;
  sim::SerialLine line;
  sim::rtl::Board<Vsoc> board(line, 1);
  Vsoc& soc = board.soc();
  const auto run = [&](unsigned cycles) {
    for (; cycles > 0; --cycles) board.cycle();
  };
  soc.debug_halt_i = 1;
  soc.debug_valid_i = soc.debug_write_i = 0;
  run(16);
  board.end_reset();
  run(kAmpleCycles);
  REQUIRE(soc.debug_halted_o != 0);

  soc.debug_command_i = kDebugWord;
  soc.debug_address_i = regs::system::kLanes;
  soc.debug_valid_i = 1;
  run(3);
  REQUIRE(soc.debug_done_o == 0);

  SECTION("held, it is answered") {
    for (unsigned waited = 0; waited < kAmpleCycles && soc.debug_done_o == 0; ++waited) run(1);
    CHECK(soc.debug_rdata_o == sim::kDefaultBoard.lanes);
  }
  SECTION("changed, it is a violation") {
    soc.debug_address_i = regs::system::kLeds;
    CHECK_THROWS_AS(run(3), sim::pins::Violation);
  }
}
