// --lockstep: on the true RTL, and on the copy with faults that suite.mk builds.
#include <fmt/core.h>

#include <cstring>
#include <vector>

#include "host/run/snapshot_file.hpp"
#include "sim/lockstep/compare.hpp"
#include "sim/lockstep/frame_check.hpp"
#include "tests/instrument/program.hpp"

namespace instrument_test {
namespace {

using Catch::Contains;
namespace lockstep = sim::lockstep;

const std::string kFaulty = "build/tests/faulty/voxbeam ";

// A raycaster that has stored the right picture, of the sky, and is about to say so.
struct PictureBench {
  static constexpr std::uint32_t kTarget = 0x10'0000;

  PictureBench() {
    check.write(regs::raycaster::kTarget, regs::ram::kBase + kTarget);
    check.write(regs::raycaster::kCommand, 1);
    sim::raycast::Registers settings;
    settings[regs::raycaster::kTarget] = kTarget;
    sim::raycast::draw_frame(settings, sdram);
  }
  static std::uint32_t offset_of(unsigned x, unsigned y) { return kTarget + 2 * (400 * y + x); }
  void finish() {
    for (int cycle = 0; cycle < 1000; ++cycle) check.clock(true, sdram);
  }

  std::vector<std::uint8_t> ram = std::vector<std::uint8_t>(regs::ram::kSize), sdram = ram;
  sim::LockstepTally::Images tally;
  lockstep::PictureCheck check{sim::kDefaultBoard, ram, tally};
};

// Sends the panel one black frame, but for one pixel.
void scan_frame(sim::pins::LcdPanel& panel, lockstep::FrameCheck& check, std::uint32_t colour,
                const lockstep::PictureCheck& pictures) {
  for (unsigned line = 0; line < 525; ++line) {
    for (unsigned clock = 0; clock < 1056; ++clock) {
      const unsigned x = clock - 200, y = line - 30;
      panel.clock({x == 123 && y == 45 ? colour : 0, x < 800 && y < 480, clock >= 10, line >= 3});
      check.clock(false, pictures);
    }
  }
}

}  // namespace

TEST_CASE("the true RTL keeps in lockstep through a program and its interrupts") {
  const std::string errors = voxbeam(kExecSums + "--lockstep", 42).errors;
  CHECK(number_after(errors, "lockstep: ") > 4000);
}

TEST_CASE("the true RTL keeps in lockstep through a frame of the game", "[.long]") {
  const support::ScratchDirectory directory;
  const std::string errors = voxbeam(kRender + "--lockstep --overlay hud --profile " +
                                         directory / "profile" + " -o " + directory / "view.png",
                                     0)
                                 .errors;
  CHECK(number_after(errors, "instructions, ") == 1);
  CHECK(number_after(errors, "pictures and ") >= 1);

  const std::string profile = support::contents_of(directory / "profile");
  CHECK(number_after(profile, "Raycaster writes") == 400 * 240 * 2 / 16);
  CHECK(number_after(profile, "Lane passes") > 400 * 240);
}

TEST_CASE("a picture's first wrong pixel is named, with both values") {
  PictureBench bench;
  bench.sdram[PictureBench::offset_of(7, 200)] = 1;
  bench.sdram[PictureBench::offset_of(399, 3) + 1] = 0x80;
  CHECK_THROWS_WITH(
      bench.finish(),
      "the raycaster's pixel (399, 3) is 0x8000 on the RTL, but 0x0 on the fast model");
}

TEST_CASE("a pixel that the CPU stores meanwhile is not the raycaster's") {
  PictureBench bench;
  const std::uint32_t pixel = PictureBench::offset_of(7, 200);
  bench.ram[pixel] = bench.sdram[pixel] = 1;
  bench.check.note_store({pixel, 1});
  bench.finish();
  CHECK(bench.tally.compared == 1);
  CHECK((bench.ram == bench.sdram));
}

TEST_CASE("a wrong pixel on the LCD's pins is named, with both values") {
  PictureBench bench;
  sim::pins::LcdPanel panel(sim::pins::kDeModePanel, regs::kPixelHz);
  sim::LockstepTally::Images tally;
  lockstep::FrameCheck check(bench.ram, panel, tally);
  scan_frame(panel, check, 0, bench.check);
  CHECK(tally.compared == 1);
  CHECK_THROWS_WITH(scan_frame(panel, check, 0x400, bench.check),
                    "the LCD's pixel (123, 45) is 0x400 on the RTL, but 0x0 on the fast model");
}

TEST_CASE("a fault planted in the CPU is caught at its first wrong result", "[.long]") {
  const support::ScratchDirectory directory;
  CHECK(support::run_command(kFaulty + kExecSums + "--model rtl").status == 42);  // it hides well
  const auto outcome =
      support::run_command(kFaulty + kExecSums + "--lockstep --trace " + directory / "trace");
  CHECK(outcome.status == 1);
  CHECK_THAT(outcome.errors, Contains("xori a0,a0,240: the result is 0xdeadbf1f on the RTL, but "
                                      "0xdeadbe1f on the fast model\n"));
  const std::string trace = support::contents_of(directory / "trace");
  CHECK(trace.find("a0=deadbf1f") > trace.rfind('\n', trace.size() - 2));
  CHECK(trace.ends_with(" flip\n"));
}

TEST_CASE("a fault planted in the lanes is caught at the first wrong pixel", "[.long]") {
  const support::ScratchDirectory directory;
  // The two pictures, as each model leaves them in RAM when nothing is checking.
  const auto picture_from = [&](const std::string& command) {
    REQUIRE(support::run_command(command + " -o /dev/null --save-snapshot " + directory / "state")
                .status == 0);
    const sim::Snapshot state = host::read_snapshot(directory / "state").machine;
    std::vector<std::uint16_t> pixels(400 * 240);
    for (const auto& device : state.devices) {
      if (device.address != regs::display::kPicture) continue;
      const auto region = lockstep::picture_region(device.value & ~15U, false);
      std::memcpy(pixels.data(), &state.ram[region.offset], region.size);
    }
    return pixels;
  };
  const auto right = picture_from(kVoxbeam + kRender);
  const auto wrong = picture_from(kFaulty + kRender + "--model rtl");
  const auto [on_rtl, on_model] = std::ranges::mismatch(wrong, right);
  REQUIRE(on_rtl != wrong.end());

  const auto outcome = support::run_command(kFaulty + kRender + "--lockstep -o /dev/null");
  CHECK(outcome.status == 1);
  const auto pixel = on_rtl - wrong.begin();
  CHECK_THAT(outcome.errors,
             Contains(fmt::format("raycaster's pixel ({}, {}) is {:#x} on the RTL, but {:#x} on",
                                  pixel % 400, pixel / 400, *on_rtl, *on_model)));
}

}  // namespace instrument_test
