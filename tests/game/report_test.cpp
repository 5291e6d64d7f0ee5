// The game's reports to the host: when they come, and what they take from the raycaster.
#include "host/config/camera_text.hpp"
#include "host/run/firmware.hpp"
#include "host/run/scripted_input.hpp"
#include "host/run/session.hpp"
#include "tests/support/catch.hpp"

namespace {

host::Session resting_game() {
  host::Session session(sim::make_fast_machine(), host::load_firmware({}), {.view = 16},
                        host::parse_camera("0,300,0,90,0"));
  session.play({});
  session.settle();
  return session;
}

}  // namespace

TEST_CASE("a report comes after each quarter of a second without one, so none disturbs a still") {
  host::Session session = resting_game();
  for (unsigned phase = 0; phase < 15; ++phase) {
    CAPTURE(phase);
    session.run(phase * host::kTickCycles);
    session.settle();
    session.run(host::kTickCycles / 2);
    const std::uint64_t start = session.machine().cycles();
    bool is_heard = false;
    session.await("report", [&] { return is_heard; }, [&] { is_heard = true; });
    CHECK(1.0 * (session.machine().cycles() - start) / host::kTickCycles == Approx(14).margin(1));
  }
}

TEST_CASE("the CPU sleeps while a report is on the line") {
  host::Session session = resting_game();
  std::uint64_t instructions = 0;
  session.machine().listen([&](const sim::Retired&) {
    ++instructions;
    return false;
  });
  constexpr unsigned kReports = 20;
  for (unsigned report = 0; report < kReports; ++report) session.settle();
  CHECK(instructions / kReports < 36'000);  // turning the main loop meanwhile takes 47,000
}
