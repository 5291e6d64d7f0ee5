// The RTL machine stops the raycaster's clock while it has nothing to do. Nothing may show that.
#include <vector>

#include "host/run/firmware.hpp"
#include "host/run/session.hpp"
#include "sim/rtl_options.hpp"
#include "sim/snapshot.hpp"
#include "tests/support/catch.hpp"

namespace {

namespace reg = regs::raycaster;

struct Drawing {
  std::vector<std::uint32_t> registers;  // the raycaster's, with its counters
  std::vector<std::uint8_t> ram = std::vector<std::uint8_t>(regs::ram::kSize);
  std::uint64_t end = 0;
};

sim::Snapshot game_after_a_frame() {
  engine::Settings settings;
  settings.view = 48;
  host::Session session(sim::make_fast_machine(), host::load_firmware({}), settings, std::nullopt);
  session.settle();
  session.draw_frame();
  return sim::take_snapshot(session.machine());
}

Drawing draw_after_a_pause(const sim::Snapshot& game, bool clock_idle_raycaster) {
  constexpr std::uint64_t kPause = 3001;  // a prime, so that no ring has gone round whole times
  const auto machine = sim::make_rtl_machine({.clock_idle_raycaster = clock_idle_raycaster});
  sim::restore_snapshot(*machine, game);
  machine->halt();
  machine->run(kPause);
  machine->write_bus(reg::kCommand, 4, reg::kCommandStart.mask);
  machine->await_register(reg::kStatus, 4, reg::kStatusBusy.mask, 0);

  Drawing drawing{.registers = {}, .end = machine->cycles()};
  machine->run(kPause);
  REQUIRE(machine->read_bus(reg::kHits, 4) > 10'000);
  for (const regs::Register& entry : regs::kRegisters) {
    if (entry.address - reg::kBase < reg::kSize) {
      drawing.registers.push_back(machine->read_bus(entry.address, 4));
    }
  }
  machine->read_ram(0, drawing.ram);
  return drawing;
}

}  // namespace

TEST_CASE("a raycaster whose clock was stopped draws the same picture in the same cycles") {
  const sim::Snapshot game = game_after_a_frame();
  const Drawing rested = draw_after_a_pause(game, false), clocked = draw_after_a_pause(game, true);
  CHECK(rested.end == clocked.end);
  CHECK(rested.registers == clocked.registers);
  CHECK((rested.ram == clocked.ram));
}
