// The game's ticks beside the list of boxes, which each of them undoes.
#include "host/config/camera_text.hpp"
#include "host/run/firmware.hpp"
#include "host/run/session.hpp"
#include "tests/support/catch.hpp"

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
    session.send(Draw{});  // the status that answers it is fresh
    session.synchronize();
    return host::to_blocks(session.status().camera.position.x);
  };
  const double start = place_after(regs::kCpuHz / 2);
  CHECK(place_after(regs::kCpuHz) - start == Approx(kBlocksPerSecond).epsilon(0.1));
}
