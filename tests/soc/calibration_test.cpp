// The fast model's CPU time against the RTL's, on the work that the streaming benchmark times.
#include <algorithm>
#include <utility>

#include "engine/terrain/viewpoint.hpp"
#include "host/run/firmware.hpp"
#include "host/run/session.hpp"
#include "sim/snapshot.hpp"
#include "tests/support/catch.hpp"

namespace {

struct Work {
  std::uint64_t instructions = 0, clocks = 0;
  double pace() const { return static_cast<double>(clocks) / static_cast<double>(instructions); }
};

// Sleep is left out. It depends on the raster's position, which a snapshot does not carry.
Work work_of(sim::Machine& machine, const sim::Snapshot& snapshot, std::uint64_t cycles) {
  constexpr std::uint32_t kWfi = 0x1050'0073;
  sim::restore_snapshot(machine, snapshot);
  Work work;
  machine.listen([&, last = machine.cycles(), slept = false](const sim::Retired& record) mutable {
    const std::uint64_t clocks = machine.cycles() - std::exchange(last, machine.cycles());
    const bool sleeps = record.instruction == kWfi;
    if (!std::exchange(slept, sleeps) && !sleeps)
      work = {work.instructions + 1, work.clocks + clocks};
    return false;
  });
  machine.run(cycles);
  return work;
}

// Both models run on from the same moment of a cold start, drawing and scanning out as they stream.
// Returns the share by which the fast model's pace is out.
double error_from(const std::optional<engine::Teleport>& camera, double seconds,
                  std::uint64_t cycles, const sim::BoardModel& board = sim::kDefaultBoard) {
  host::Session session(sim::make_fast_machine(board), host::load_firmware({}), {}, camera);
  session.send(engine::Draw{1});
  session.run(seconds * regs::kCpuHz);
  session.send(engine::Draw{});
  session.synchronize();
  REQUIRE_FALSE(session.status().settled);
  const sim::Snapshot snapshot = sim::take_snapshot(session.machine());

  const Work fast = work_of(*sim::make_fast_machine(board), snapshot, cycles);
  const Work rtl = work_of(*sim::make_machine("rtl", board), snapshot, cycles);
  CAPTURE(seconds, fast.clocks, rtl.clocks, fast.pace(), rtl.pace());
  CHECK(std::min(fast.clocks, rtl.clocks) > cycles / 2);
  return std::abs(fast.pace() / rtl.pace() - 1);
}

constexpr std::uint64_t kRefresh = regs::kCpuHz / engine::kTicksPerSecond;

}  // namespace

TEST_CASE("while streaming, the fast model's CPU keeps within 10% of the RTL's pace") {
  CHECK(error_from({}, 1, 2 * kRefresh) < 0.1);
}

TEST_CASE("with the small caches of the 25F it keeps within 15%", "[.long]") {
  CHECK(error_from({}, 1, 3 * kRefresh, sim::board_named("ulx3s-25f")) < 0.15);
}

TEST_CASE("from the air, it keeps within 10% all through a cold start", "[.long]") {
  for (const double seconds : {0.3, 2.0, 4.0, 6.0}) {
    CAPTURE(seconds);
    CHECK(error_from(engine::overlook({}), seconds, 3 * kRefresh) < 0.1);
  }
}
