// The game's sixty ticks a second, beside the other work that would take all of the CPU.
#include "host/bench/busy_world.hpp"
#include "host/config/camera_text.hpp"
#include "host/run/firmware.hpp"
#include "host/run/scripted_input.hpp"
#include "host/run/session.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/long_bench.hpp"

TEST_CASE("however long the list of boxes takes, the game keeps its pace") {
  using namespace engine;
  const sim::BoardModel board = GENERATE(
      sim::board_named("ulx3s-85f"), sim::board_named("ulx3s-45f"), sim::board_named("ulx3s-25f"));
  CAPTURE(board.name);
  host::Session session(sim::make_fast_machine(board), host::load_firmware({}),
                        {.view = 16, .resolution = Resolution::kNative},
                        host::parse_camera("0,300,0,90,0"));
  session.settle();
  session.send(StartEscort{.boxes = 127});
  session.send(Draw{});
  session.send(Input{.controls = control::kForward | control::kGhost});
  const auto place_after = [&](std::uint64_t cycles) {
    session.run(cycles);
    session.refresh_status();
    return host::to_blocks(session.status().camera.position.x);
  };
  const double start = place_after(regs::kCpuHz / 2);
  CHECK(place_after(regs::kCpuHz) - start == Approx(kBlocksPerSecond).epsilon(0.1));
}

TEST_CASE("a halt while the boxes are being listed holds up no later tick") {
  using namespace engine;
  host::Session session(sim::make_fast_machine(), host::load_firmware({}),
                        {.view = 16, .resolution = Resolution::kNative},
                        host::parse_camera("0,300,0,90,0"));
  session.settle();
  session.send(StartEscort{.boxes = 64});
  session.send(Draw{});
  session.send(Input{.controls = control::kForward | control::kGhost});
  const auto place_after = [&](std::uint64_t cycles) {
    session.run(cycles);
    session.refresh_status();
    return host::to_blocks(session.status().camera.position.x);
  };
  for (unsigned eighths = 0; eighths < 8; ++eighths) {
    CAPTURE(eighths);
    const double start = place_after(host::kTickCycles * (64 + eighths) / 8);
    session.machine().halt();
    session.machine().run(host::kTickCycles);
    session.machine().resume();
    const double ticks =
        (place_after(3 * host::kTickCycles) - start) * kTicksPerSecond / kBlocksPerSecond;
    CHECK(ticks > 1.5);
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
