// Streaming and editing on the fast machine, in the board's time.
#include <algorithm>

#include "engine/content/blocks.hpp"
#include "host/bench/flight.hpp"
#include "host/run/firmware.hpp"
#include "sim/pins/flash_chip.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/frames.hpp"

namespace {

using namespace engine;
using host::Session;

constexpr std::uint64_t kSecond = regs::kCpuHz;

Session start(std::uint16_t view, const std::string& camera = "",
              Overlay overlay = Overlay::kNone) {
  return {sim::make_fast_machine(),
          host::load_firmware({}),
          {.view = view, .overlay = overlay},
          camera.empty() ? std::nullopt : std::optional(host::parse_camera(camera))};
}

sim::Frame picture_of(Session& session) {
  session.settle();
  session.draw_frame();
  return session.capture();
}

void check_start_and_flight(const std::string& camera, unsigned blocks) {
  CAPTURE(camera);
  Session session = start(kGreatestView, camera, Overlay::kHud);
  const host::ColdStart cold = host::start_cold(session);
  CHECK(cold.first_picture < 0.6);
  CHECK(cold.seconds < 18);
  CHECK(cold.late_frames == 0);
  CHECK(cold.whole_reach == 0);  // so the measure does notice
  const host::Flight flight = host::fly(session, blocks);
  CHECK(flight.blocks >= blocks);
  CHECK(flight.whole_reach > 64);
  CHECK(flight.late_frames == 0);
}

}  // namespace

TEST_CASE("the view loads in time and keeps up with a long flight, anywhere", "[.long]") {
  check_start_and_flight("", 2000);
  check_start_and_flight("1000000000,~20,0,45,-10", 2000);
}

TEST_CASE("flying at x = 10^9 is as smooth as at the origin") {
  std::vector<std::vector<std::int64_t>> paths;
  for (const char* camera : {"0,70,0,50,-60", "1000000000,70,0,50,-60"}) {
    CAPTURE(camera);
    Session session = start(200, camera);
    session.settle();
    auto& steps = paths.emplace_back();
    for (int tick = 0; tick < 8; ++tick) {
      const std::int64_t before = session.status().camera.position.x;
      session.send(Step{control::kForward | control::kGhost, 1});
      session.synchronize();
      steps.push_back(session.status().camera.position.x - before);
    }
    session.send(Teleport{session.status().camera});
    session.send(Step{.ticks = 1});
    session.send(Draw{});
    const host::Flight flight = host::fly(session, 32);
    CHECK(flight.chunks_generated > 250);
    CHECK(flight.whole_reach > 64);
    CHECK(flight.late_frames == 0);
  }
  CHECK(paths[0] == paths[1]);
  CHECK(paths[0][0] > 0);
}

TEST_CASE("the first picture comes within a second, and a frame held up by the CPU is counted") {
  Session session = start(kGreatestView);
  session.run(kSecond - 2 * kSecond / kTicksPerSecond);
  session.send(Draw{0});
  session.synchronize();
  const Status early = session.status();
  CHECK(early.late_frames == 0);
  picture_of(session);
  CHECK(early.last_frame.hits > session.status().last_frame.hits / 2);

  session.send(Draw{});
  session.run(kSecond / 10);
  session.machine().halt();
  session.run(kSecond / 10);
  session.machine().resume();
  session.run(kSecond / 10);
  session.settle();
  CHECK(session.status().late_frames == 1);
}

TEST_CASE("what is dug and placed shows, is reported saved, and is there after a restart") {
  Session session = start(48, "0.5,~6,0.5,20,-60");
  const sim::Frame untouched = picture_of(session);
  for (const Controls controls :
       std::array<Controls, 4>{control::kDig, 0, control::kDig, control::kPlace}) {
    session.play({.controls = controls, .ticks = 1});
  }
  session.play({.ticks = 90});  // for the player to land, and the particles to fade
  session.synchronize();
  session.send(Edit{{2, session.status().camera.block().y - 3, -2}, blocks::kGold});
  const sim::Frame edited = picture_of(session);
  CHECK(session.status().edits == 4);
  CHECK(test::difference(edited, untouched) != test::kSame);

  session.await("save by itself", [&] { return session.status().edits_saved == 4; });
  CHECK(session.status().saving == storage::SaveState::kSaved);

  // The flash has the seed and the camera too.
  Session again(sim::make_fast_machine(), host::load_firmware({}),
                {.seed = 99, .view = 48, .overlay = Overlay::kNone}, {});
  std::ranges::copy(session.machine().flash(), again.machine().flash().begin());
  CHECK(test::difference(picture_of(again), edited) == test::kSame);
}

TEST_CASE("the buttons dig, and saving while the terrain streams makes no frame late") {
  using namespace regs::system;
  Session session = start(kGreatestView, "0.5,~2,0.5,0,-90", Overlay::kHud);
  session.send(Draw{});
  session.machine().set_buttons(kButtonsFire1.mask | kButtonsFire2.mask | kButtonsLeft.mask);
  session.run(kSecond * 9 / 10);
  session.machine().set_buttons(0);
  session.run(kSecond / 4);
  session.send(Save{});
  session.synchronize();
  CHECK(session.status().edits == 4);
  CHECK(session.status().edits_saved == 4);
  CHECK(session.status().late_frames == 0);
  session.machine().next_frame();
  CHECK_THAT(sim::display::screen_text(session.machine().next_frame()),
             Catch::Contains("chunks... | saved"));
}
