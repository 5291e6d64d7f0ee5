// The fast model's CPU time against the RTL's, on the work that the streaming benchmark times.
#include "host/firmware.hpp"
#include "host/session.hpp"
#include "sim/iss/csr.hpp"
#include "sim/snapshot.hpp"
#include "tests/support/catch.hpp"

namespace {

// Both models run on from the same moment of a cold start, drawing and scanning out as they stream.
void compare_from(double seconds, std::uint64_t cycles) {
  host::Session session(sim::make_fast_machine(), host::load_firmware({}), {}, {});
  session.send(engine::Draw{1});
  session.run(seconds * regs::kCpuHz);
  session.send(engine::Draw{});
  session.synchronize();
  REQUIRE_FALSE(session.status().settled);
  const sim::Snapshot snapshot = sim::take_snapshot(session.machine());

  const auto instructions_on = [&](const std::unique_ptr<sim::Machine>& machine) {
    sim::restore_snapshot(*machine, snapshot);
    machine->halt();
    const std::uint32_t before = machine->read_csr(sim::iss::csr::kMinstret);
    machine->resume();
    machine->run(cycles);
    machine->halt();
    return 1.0 * (machine->read_csr(sim::iss::csr::kMinstret) - before);
  };
  const double fast = instructions_on(sim::make_fast_machine());
  const double rtl = instructions_on(sim::make_rtl_machine());
  CAPTURE(seconds, cycles, fast, rtl);
  CHECK(fast > 0.5 * cycles);  // it was at work, not asleep
  CHECK(std::abs(fast / rtl - 1) < 0.15);
}

constexpr std::uint64_t kRefresh = regs::kCpuHz / engine::kTicksPerSecond;

}  // namespace

TEST_CASE("while streaming, the fast model's CPU keeps within 15% of the RTL's pace") {
  compare_from(1, kRefresh);
}

TEST_CASE("it does so all through a cold start", "[.long]") {
  for (const double seconds : {0.3, 2.0, 4.0, 6.0}) compare_from(seconds, 3 * kRefresh);
}
