// Scan-out at its heaviest, while the raycaster and the CPU take all the memory time they can.
#include "sim/elf.hpp"
#include "sim/machine.hpp"
#include "tests/raycast/scene.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/frames.hpp"

namespace {

void check_scan_out_under_load(const test::World& world, unsigned frames) {
  // The hog is linked at the start of RAM, where the scene would have its picture drawn.
  constexpr std::uint32_t kDrawn = regs::ram::kBase + 0x1C0'0000, kShown = kDrawn + 0x10'0000;
  test::Scene scene(world, {8, 40, 8}, 1);
  scene.look({8.3, 40.6, 8.7}, 30, -20, {}, true);
  scene.registers[regs::raycaster::kTarget] = kShown;
  sim::raycast::draw_frame(scene.registers, scene.ram);
  scene.registers[regs::raycaster::kTarget] = kDrawn;

  const auto machine = sim::make_rtl_machine(7);
  machine->write_ram(0, scene.ram);
  machine->load(sim::read_elf("build/tests/soc-programs/hog.elf"));
  machine->halt();
  for (const regs::Register& entry : regs::kRegisters) {
    if (entry.saved && entry.address - regs::raycaster::kBase < regs::raycaster::kSize) {
      machine->write_bus(entry.address, 4, scene.registers[entry.address]);
    }
  }
  namespace reg = regs::display;
  const std::uint32_t picture = kShown | reg::kPictureEnable.mask | reg::kPictureNative.mask;
  machine->write_bus(reg::kPicture, 4, picture);
  machine->resume();

  sim::display::Display model;
  sim::Frame wanted;
  model.write(reg::kPicture, picture);
  model.vertical_blank({});
  model.draw(scene.ram, wanted);
  for (unsigned frame = 0; frame < frames; ++frame) {
    CHECK(test::difference(machine->next_frame(), wanted) == test::kSame);
  }
  machine->halt();
  CHECK(machine->read_bus(reg::kStatus, 4) == 0);

  // Neither of the others was shut out.
  constexpr unsigned kInstructionsRetired = 0xB02;
  CHECK(machine->read_csr(kInstructionsRetired) > 50'000);
  sim::Frame drawn;
  machine->read_ram(0, scene.ram);
  model.write(reg::kPicture, picture - kShown + kDrawn);
  model.vertical_blank({});
  model.draw(scene.ram, drawn);
  constexpr std::size_t kTopRows = std::size_t{32} * sim::Frame::kWidth;
  CHECK(std::ranges::equal(std::span(drawn.pixels).first(kTopRows),
                           std::span(wanted.pixels).first(kTopRows)));
}

}  // namespace

TEST_CASE("scan-out never starves while the raycaster fetches terrain") {
  check_scan_out_under_load(test::rough_terrain(1, 30), 1);
}

TEST_CASE("scan-out never starves while the raycaster stores sky at its full rate") {
  check_scan_out_under_load([](const test::Int3&) { return test::kAir; }, 1);
}

TEST_CASE("scan-out never starves in a longer run", "[.long]") {
  check_scan_out_under_load(test::rough_terrain(2, 36), 6);
}
