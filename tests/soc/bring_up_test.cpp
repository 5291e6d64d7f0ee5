// What the boot ROM makes of a board that is faulty, or unlike the datasheets, on the RTL.
#include <string>

#include "engine/wire/service.hpp"
#include "host/support/files.hpp"
#include "sim/model/display/screen_text.hpp"
#include "sim/rtl/board.hpp"
#include "tests/support/catch.hpp"

namespace {

using Catch::Matchers::Contains;
using engine::service::BootFailure;

// A board from power-up, with a blank flash.
class FreshBoard {
 public:
  explicit FreshBoard(const sim::pins::SdramWiring& wiring = {}) {
    board.soc().debug_halt_i = board.soc().debug_valid_i = 0;
    board.sdram_pads().set_wiring(wiring);
    for (int cycle = 0; cycle < 16; ++cycle) board.cycle();
    board.end_reset();
  }

  // The first line on the serial port.
  std::string listen() {
    run_until([this] { return line_.from_machine.ends_with('\n'); });
    return line_.from_machine;
  }

  // A whole frame that began after that line.
  std::string look() {
    listen();
    const std::uint64_t wanted = board.panel().frames() + (board.panel().in_frame() ? 2 : 1);
    run_until([&] { return board.panel().frames() == wanted; });
    return sim::display::screen_text(board.panel().frame());
  }

  bool leds_show(BootFailure failure) const {
    return board.soc().leds_o == 0x80 + static_cast<unsigned>(failure);
  }

 private:
  void run_until(const auto& done) {
    for (unsigned thousands = 0; !done(); ++thousands) {
      if (thousands > 3000) FAIL("the board has said only: " << line_.from_machine);
      for (int cycle = 0; cycle < 1000; ++cycle) board.cycle();
      board.collect_serial();
    }
  }

  sim::SerialLine line_;

 public:
  sim::rtl::Board<Vsoc> board{line_, 5};
};

}  // namespace

TEST_CASE("a dead data line is named on the screen") {
  FreshBoard fresh({.dead_data_lines = 1 << 11});
  CHECK_THAT(fresh.look(), Contains("Boot failed: a dead SDRAM data line: DQ11 "));
  CHECK(fresh.leds_show(BootFailure::kSdramData));
}

TEST_CASE("several dead data lines, and a dead address line, are told apart") {
  CHECK_THAT(FreshBoard({.dead_data_lines = 0x8001}).listen(), Contains("line: DQ0 DQ15\n"));
  FreshBoard fresh({.dead_address_lines = 1 << 12});
  CHECK_THAT(fresh.listen(), Contains("the SDRAM loses address bit 24\n"));
  CHECK(fresh.leds_show(BootFailure::kSdramAddress));
}

TEST_CASE("the boot ROM finds the capture setting of an SDRAM that answers early or late") {
  const int late_picoseconds = GENERATE(-9000, -2500, 0, 3000, 10'000);
  CAPTURE(late_picoseconds);
  FreshBoard fresh({.late_picoseconds = late_picoseconds});
  // It says this only once it has run with its stack in the SDRAM.
  CHECK_THAT(fresh.listen(), Contains("there is no firmware"));
}

TEST_CASE("a blank flash is named on the screen, with what to do", "[.long]") {
  FreshBoard fresh;
  const std::string screen = fresh.look();
  CHECK_THAT(screen, Contains("SDRAM     works at 13 of 13 phases"));
  CHECK_THAT(screen, Contains("Flash     ID ef4018, 16 MiB"));
  CHECK_THAT(screen, Contains("Boot failed: there is no firmware in the flash"));
  CHECK_THAT(screen, Contains("run voxbeam upload"));
  CHECK(fresh.leds_show(BootFailure::kNoImage));
}

TEST_CASE("a corrupt firmware is named on the screen", "[.long]") {
  std::string image = host::read_file("build/tests/soc-programs/hog.img");
  image[image.size() / 2] ^= 4;
  FreshBoard fresh;
  fresh.board.flash().load(regs::kFlashFirmwareOffset,
                           std::vector<std::uint8_t>(image.begin(), image.end()));
  CHECK_THAT(fresh.look(), Contains("Boot failed: the firmware image's checksum is wrong"));
  CHECK(fresh.leds_show(BootFailure::kChecksum));
}
