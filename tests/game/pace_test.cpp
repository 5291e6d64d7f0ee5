// The game's sixty ticks a second, beside the other work that would take all of the CPU.
#include "host/bench/busy_world.hpp"
#include "host/config/camera_text.hpp"
#include "host/run/firmware.hpp"
#include "host/run/scripted_input.hpp"
#include "host/run/session.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/long_bench.hpp"

namespace {

host::Session flight_among(std::uint8_t boxes, const sim::BoardModel& board) {
  using namespace engine;
  host::Session session(sim::make_fast_machine(board), host::load_firmware({}),
                        {.view = 16, .resolution = Resolution::kNative},
                        host::parse_camera("0,300,0,90,0"));
  session.settle();
  session.send(StartEscort{.boxes = boxes});
  session.send(Draw{});
  session.send(Input{.controls = control::kForward | control::kGhost});
  return session;
}

// Runs that flight on, and tells from the player's place how many ticks it has had.
double ticks_after(host::Session& flight, std::uint64_t cycles) {
  flight.run(cycles);
  flight.refresh_status();
  const double blocks = host::to_blocks(flight.status().camera.position.x);
  return blocks / engine::kBlocksPerSecond * engine::kTicksPerSecond;
}

}  // namespace

TEST_CASE("however long the list of boxes takes, the game keeps its pace") {
  const sim::BoardModel board = GENERATE(
      sim::board_named("ulx3s-85f"), sim::board_named("ulx3s-45f"), sim::board_named("ulx3s-25f"));
  CAPTURE(board.name);
  host::Session flight = flight_among(127, board);
  const double start = ticks_after(flight, regs::kCpuHz / 2);
  CHECK(ticks_after(flight, regs::kCpuHz) - start == Approx(engine::kTicksPerSecond).epsilon(0.1));
}

TEST_CASE("a halt while the boxes are being listed holds up no later tick") {
  host::Session flight = flight_among(64, sim::kDefaultBoard);
  for (unsigned eighths = 0; eighths < 8; ++eighths) {
    CAPTURE(eighths);
    const double start = ticks_after(flight, host::kTickCycles * (64 + eighths) / 8);
    flight.machine().halt();
    flight.machine().run(host::kTickCycles);
    flight.machine().resume();
    CHECK(ticks_after(flight, 3 * host::kTickCycles) - start > 2.5);
  }
}

TEST_CASE("no step of streaming begins between a blank and the start of its frame") {
  host::Session session(sim::make_fast_machine(), host::load_firmware({}),
                        {.resolution = engine::Resolution::kNative},
                        host::parse_camera("-479.5,72,-359.5,0,60"));
  sim::Machine& machine = session.machine();
  const auto clocks_until = [&machine](auto holds) {
    const std::uint64_t start = machine.cycles();
    while (!holds()) machine.run(500);
    return machine.cycles() - start;
  };
  const auto refreshes = [&machine] { return machine.read_bus(regs::display::kRefreshes, 4); };
  const auto is_drawing = [&machine] {
    return regs::raycaster::kStatusBusy.get(machine.read_bus(regs::raycaster::kStatus, 4)) != 0;
  };
  session.run(regs::kCpuHz);
  std::uint64_t longest = 0;
  for (int frame = 0; frame < 120; ++frame) {
    clocks_until([&, before = refreshes()] { return refreshes() != before; });
    longest = std::max(longest, clocks_until(is_drawing));
  }
  CHECK(longest < 55'000);  // a step in between can double that
}

TEST_CASE("however much light its changes call for, the game keeps its pace") {
  host::Session session(sim::make_fast_machine(), host::load_firmware({}),
                        {.view = 48, .resolution = engine::Resolution::kHalf},
                        host::parse_camera("-479.5,72,-359.5,0,-25"), engine::Occasion::kPicture);
  host::BusyWorld world(session, sim::kDefaultBoard, 200);
  world.run_until(1);  // the chunks are opened
  const host::Stretch second = world.run_until(2);
  CHECK(second.ticks >= engine::kTicksPerSecond - 1);
  CHECK(second.changes >= 200 * (second.ticks - 1));
  CHECK(second.late_frames == 0);
}

TEST_CASE("a minute of 200 changes in each tick has its ticks, its save and no late frame",
          "[.long]") {
  const nlohmann::json result = support::long_bench("bench-changes", "--changes 200");
  const nlohmann::json& fast = result["fast"];
  CHECK(result["samples"].size() == 8);
  CHECK(result["late_frames"] == 0);
  CHECK(fast["saves"] >= 1);
  CHECK(fast["ticks"] >= 0.98 * engine::kTicksPerSecond * fast["seconds"].get<double>());
}
