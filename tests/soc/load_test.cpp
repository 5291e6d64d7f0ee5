// Scan-out at its heaviest, while the raycaster and the CPU take all the memory time they can.
#include "sim/elf.hpp"
#include "sim/rtl_options.hpp"
#include "tests/raycast/scene.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/frames.hpp"

namespace {

namespace r = regs::raycaster;

// Sparse blocks of many types, so that neighbouring rays share no line of any cache.
std::uint8_t dust(const test::Int3& block) {
  std::uint32_t hash = block[0] * 0x9E37'79B1U ^ block[1] * 0x85EB'CA77U ^ block[2] * 0xC2B2'AE3DU;
  hash = (hash ^ hash >> 15) * 0x2C1B'3C6D;
  return hash >> 26 == 0 ? test::kStone + (hash >> 8) % 12 : +test::kAir;
}

// Returns the share of the SDRAM's clocks in which it moved data.
double check_scan_out_under_load(test::Scene scene, unsigned frames) {
  // The hog is linked at the start of RAM, where the scene would have its picture drawn.
  constexpr std::uint32_t kDrawn = regs::ram::kBase + 0x1C0'0000, kShown = kDrawn + 0x10'0000;
  scene.registers[r::kTarget] = kShown;
  sim::raycast::draw_frame(scene.registers, scene.ram);
  scene.registers[r::kTarget] = kDrawn;

  sim::HardwareCounts counts;
  const auto machine = sim::make_rtl_machine({.seed = 7, .counts = &counts});
  machine->write_ram(0, scene.ram);
  machine->load(sim::read_elf("build/tests/soc-programs/hog.elf"));
  machine->halt();
  for (const regs::Register& entry : regs::kRegisters) {
    if (entry.saved && entry.address - r::kBase < r::kSize) {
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
  constexpr std::size_t kTopRows = std::size_t{8} * sim::Frame::kWidth;
  CHECK(std::ranges::equal(std::span(drawn.pixels).first(kTopRows),
                           std::span(wanted.pixels).first(kTopRows)));

  constexpr double kClocksPerLine = 8;
  const auto lines = counts.scan_lines + counts.cpu_lines + counts.fetch_lines + counts.store_lines;
  return kClocksPerLine * lines * regs::kCpuHz / regs::kRayHz / counts.cycles;
}

test::Scene view_of(const test::World& world) {
  test::Scene scene(world, {8, 40, 8}, 1);
  scene.look({8.3, 40.6, 8.7}, 30, -20, {}, true);
  if (sim::kDefaultBoard.effects) scene.registers[r::kEffects] = ~r::kEffectsLampCasts.mask;
  return scene;
}

}  // namespace

TEST_CASE("scan-out never starves while every ray misses the caches") {
  test::Scene scene = view_of(dust);
  // Steps so wide that the directions wrap round, and each pixel looks another way.
  for (const auto axis : {0U, 4U, 8U})
    scene.registers[r::kRightX + axis] = 0x9E37'79B1U * (axis + 1);
  const double busy = check_scan_out_under_load(std::move(scene), 1);
  CHECK(busy > 0.6);
}

TEST_CASE("scan-out never starves while the raycaster stores sky at its full rate") {
  CHECK(check_scan_out_under_load(view_of([](const test::Int3&) { return test::kAir; }), 1) > 0.6);
}

TEST_CASE("scan-out never starves in a longer run", "[.long]") {
  check_scan_out_under_load(view_of(test::rough_terrain(2, 36)), 4);
}
