// The game on the smallest board: its tour, its view, and the worlds that it trades with the 85F.
#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include "engine/content/blocks.hpp"
#include "engine/terrain/landscape.hpp"
#include "host/config/camera_text.hpp"
#include "host/run/firmware.hpp"
#include "host/run/session.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/frames.hpp"

namespace {

using namespace engine;
using host::Session;

constexpr sim::BoardModel kNano = sim::board_named("tangnano20k");
constexpr sim::BoardModel kLargest = sim::board_named("ulx3s-85f");
constexpr std::uint64_t kSecond = regs::kCpuHz;

Session start(const sim::BoardModel& board, const std::optional<Teleport>& camera = {},
              std::uint16_t view = 32) {
  return {sim::make_fast_machine(board),
          host::load_firmware({}),
          {.view = view, .resolution = Resolution::kHalf, .overlay = Overlay::kNone},
          camera};
}

Session start_with_flash_of(Session& other, const sim::BoardModel& board) {
  other.send(Save{});
  other.synchronize();
  Session session = start(board);
  std::ranges::copy(other.machine().flash(), session.machine().flash().begin());
  return session;
}

sim::Frame picture_of(Session& session) {
  session.settle();
  session.draw_frame();
  return session.capture();
}

double blocks_between(const Camera& one, const Camera& other) {
  return std::hypot(host::to_blocks(one.position.x - other.position.x),
                    host::to_blocks(one.position.z - other.position.z));
}

// Digs a block, places one, and sets a block of gold in view.
void build(Session& session) {
  for (const Controls controls : {control::kDig, Controls{0}, control::kPlace}) {
    session.play({.controls = controls, .ticks = 1});
  }
  session.play({.ticks = 90});  // for the player to land, and the particles to fade
  session.synchronize();
  session.send(Edit{{2, session.status().camera.block().y - 3, -2}, blocks::kGold});
}

}  // namespace

TEST_CASE("the smallest board shows a lake's bed under water, and blocks in the air") {
  const auto differing = [](const sim::Frame& one, const sim::Frame& other) {
    return std::inner_product(one.pixels.begin(), one.pixels.end(), other.pixels.begin(), 0,
                              std::plus{}, std::not_equal_to{});
  };
  for (const char* camera : {"-23.5,29.5,-60.5,160,-40", "-704.5,30.5,-429.5,138,-10"}) {
    Session diver = start(kNano, host::parse_camera(camera));
    const sim::Frame bed = picture_of(diver);
    const auto lower_half = std::span(bed.pixels).last(bed.pixels.size() / 2);
    CAPTURE(camera);
    CHECK(std::set(lower_half.begin(), lower_half.end()).size() > 30);
  }

  Session session = start(kNano, host::parse_camera("216.5,~3,-47.5,100,-20"));
  session.play({.controls = control::slot(8), .ticks = 30});
  session.play({.controls = control::kPlace, .ticks = 1});
  session.play({.ticks = 20});
  session.synchronize();
  const sim::Frame with = picture_of(session);
  Settings settings = session.settings();
  settings.look.effects &= ~regs::raycaster::kEffectsBoxes.mask;
  session.send(settings);
  CHECK(differing(with, picture_of(session)) > 20'000);
}

TEST_CASE("each board that can draw custom blocks has the memory for them") {
  for (const sim::BoardModel& board : sim::kBoardModels) {
    Session session = start(board);
    picture_of(session);
    CAPTURE(board.name);
    CHECK((session.machine().read_bus(regs::raycaster::kCustoms, 4) != 0) ==
          board.has(regs::raycaster::kEffectsCustoms));
  }
}

TEST_CASE("the 85F's memory holds every chunk of the greatest view of wooded hills") {
  Session session = start(kLargest, host::parse_camera("24.5,~3,24.5,0,0"), kGreatestView);
  session.settle();
  CHECK(session.status().chunks == 7492);
}

TEST_CASE("a board with few buttons flies a tour, until a button brings the player back") {
  Session session = start(kNano, {}, 16);
  session.run(4 * kSecond);
  const Camera home = session.status().camera;
  session.run(4 * kSecond);
  const Camera away = session.status().camera;
  CHECK(blocks_between(home, away) > 15);
  const Int3 eye = away.block();
  CHECK(eye.y > (Landscape(Terrain(session.settings().seed)).height(eye.x, eye.z) >> kHeightBits));

  session.machine().set_buttons(regs::system::kButtonsFire1.mask);
  session.run(kSecond / 10);
  session.machine().set_buttons(0);
  session.run(kSecond);
  CHECK(session.status().camera == home);
  CHECK(session.status().edits == 0);
}

TEST_CASE("a board with all its buttons stays where it is") {
  Session session = start(sim::board_named("ulx3s-25f"), {}, 16);
  session.run(kSecond);
  const Camera home = session.status().camera;
  session.run(5 * kSecond);
  CHECK(session.status().camera == home);
}

TEST_CASE("the Tang Nano 20K's memory holds a view of more than 200 blocks") {
  Session session = start(kNano, {}, kGreatestView);
  session.settle();
  CHECK(session.status().view > 200);
}

TEST_CASE("a world saved on the Tang Nano 20K opens on the 85F, and the reverse") {
  const auto [first, second] = GENERATE(std::pair{kNano, kLargest}, std::pair{kLargest, kNano});
  CAPTURE(first.name);
  const Teleport place = host::parse_camera("0.5,~6,0.5,20,-60");
  // The same work, all on the second board, shows how the world should look there.
  Session maker = start(first, place), reference = start(second, place);
  const sim::Frame untouched = picture_of(reference);
  build(maker);
  build(reference);
  Session opener = start_with_flash_of(maker, second);
  Session reopened = start_with_flash_of(reference, second);

  const sim::Frame wanted = picture_of(reopened);
  CHECK(test::difference(wanted, untouched) != test::kSame);
  CHECK(test::difference(picture_of(opener), wanted) == test::kSame);
}
