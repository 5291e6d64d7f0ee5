// Bounced light in the running game, against a path tracer.
#include <cmath>

#include "engine/content/blocks.hpp"
#include "host/bench/bench_views.hpp"
#include "host/run/firmware.hpp"
#include "host/run/game_world.hpp"
#include "host/run/session.hpp"
#include "tests/support/catch.hpp"
#include "tools/path_tracer/path_tracer.hpp"

namespace {

using namespace engine;
using Colour = path_tracer::Vector;

constexpr std::array kBoards{sim::board_named("ulx3s-85f"), sim::board_named("ulx3s-45f")};
const std::string kCornellBox = "scenes/cornell-box.toml";
constexpr path_tracer::Vector kEye{64, 64, 236};
// The pictures are compared in squares, all over the box's open side.
constexpr int kSquare = 8, kLeft = 176, kTop = 16, kSquares = 56;

// At midnight and with no shadows, the moon adds next to nothing.
sim::Frame cornell_box(const sim::BoardModel& board, std::uint8_t detail) {
  Settings settings{.resolution = Resolution::kNative, .overlay = Overlay::kNone};
  settings.look = {.detail = detail, .minute = 0};
  settings.look.effects &= ~regs::raycaster::kEffectsShadows.mask;
  host::Session session(sim::make_fast_machine(board), host::load_firmware({}), settings,
                        std::nullopt);
  host::GameWorld({.source = {kCornellBox}, .given_seed = {}, .script = {}})
      .load_into(session.machine().flash_chip());
  session.settle();
  session.draw_frame();
  return session.capture();
}

Colour colour_of(const sim::Frame& frame, int left, int top) {
  Colour colour{};
  for (int n = 0; n < kSquare * kSquare; ++n) {
    const auto pixel =
        frame.pixels.at((top + n / kSquare) * sim::Frame::kWidth + left + n % kSquare);
    for (int part = 0; part < 3; ++part)
      colour[part] += (pixel >> (16 - 8 * part) & 255) / (1.0 * kSquare * kSquare);
  }
  return colour;
}

// The root of the mean square, in levels of 255.
double error_of(const sim::Frame& frame) {
  static const std::vector<Colour> exact = [] {
    const path_tracer::Scene scene(kCornellBox);
    std::vector<Colour> squares(std::size_t{kSquares} * kSquares);
    for (int n = 0; n < std::ssize(squares); ++n) {
      squares[n] = scene.colour_of(kEye, kLeft + n % kSquares * kSquare,
                                   kTop + n / kSquares * kSquare, kSquare, 128);
    }
    return squares;
  }();
  double sum = 0;
  for (int n = 0; n < std::ssize(exact); ++n) {
    const Colour shown =
        colour_of(frame, kLeft + n % kSquares * kSquare, kTop + n / kSquares * kSquare);
    for (int part = 0; part < 3; ++part) sum += std::pow(shown[part] - exact[n][part], 2);
  }
  return std::sqrt(sum / 3 / static_cast<double>(exact.size()));
}

// From placing a lamp at midnight, or from digging it again, to the last change in the picture.
int refreshes_for_a_lamp(const host::GameWorld& world, const sim::BoardModel& board,
                         const std::string& camera, const Int3& lamp) {
  constexpr int kWatched = 220;
  Settings settings{.resolution = Resolution::kHalf, .overlay = Overlay::kNone};
  settings.look.minute = 0;
  settings.look.effects &= ~regs::raycaster::kEffectsBoxes.mask;  // the animals are never still
  host::Session session(sim::make_fast_machine(board), host::load_firmware({}), settings,
                        host::parse_camera(camera));
  world.load_into(session.machine().flash_chip());
  int most = 0;
  for (const Block block : {Block{blocks::kLamp}, kAir}) {
    session.send(Draw{0});
    session.settle();
    const unsigned late = session.status().late_frames;
    session.send(Draw{});
    session.run(regs::kCpuHz / 20);
    sim::Frame last = session.machine().next_frame();
    session.send(Edit{lamp, block});
    int first_change = kWatched;
    for (int refresh = 1; refresh <= kWatched; ++refresh) {
      const sim::Frame frame = session.machine().next_frame();
      if (frame.pixels == std::exchange(last, frame).pixels) continue;
      first_change = std::min(first_change, refresh);
      most = std::max(most, refresh);
    }
    CHECK(first_change <= 6);
    session.synchronize();
    CHECK(session.status().settled);
    CHECK(session.status().late_frames == late);
  }
  return most;
}

}  // namespace

TEST_CASE("the Cornell box is near to a path tracer's picture, at each detail") {
  const auto [detail, most] = GENERATE(table<int, double>({{0, 18}, {1, 18}, {2, 26}, {3, 33}}));
  CAPTURE(detail);
  CHECK(error_of(cornell_box(kBoards[0], detail)) < most);
}

TEST_CASE(
    "the Cornell box's floor is red by one wall and green by the other, and its shadows are soft") {
  const sim::Frame frame = cornell_box(kBoards[GENERATE(0, 1)], 0);
  const auto redness = [&](int x, int y) {
    const Colour colour = colour_of(frame, x, y);
    return colour[0] / colour[1];
  };
  const double middle = redness(360, 410);
  CHECK(redness(264, 384) > 1.15 * middle);
  CHECK(redness(540, 392) < 0.87 * middle);

  // The short block's shadow, across the floor in front of it.
  const auto green_at = [&](int x) { return colour_of(frame, x, 444)[1]; };
  CHECK(green_at(480) < 0.6 * green_at(340));
  for (int x = 340; x < 480; x += 4)
    CHECK(std::abs(green_at(x + 4) - green_at(x)) < 0.1 * green_at(340));
}

TEST_CASE("among the village's 200 lamps, another has bounced in a second or so", "[.long]") {
  const host::GameWorld village({}, host::village_world());
  for (const sim::BoardModel& board : kBoards) {
    CAPTURE(board.name);
    // The 45F's small caches cost it a little.
    const int most = board.name == "ulx3s-85f" ? 60 : 63;
    CHECK(refreshes_for_a_lamp(village, board, "-655,36,-385.5,-35,6", {-659, 35, -390}) <= most);
    CHECK(refreshes_for_a_lamp(village, board, "-620,36,-410,-35,-10", {-622, 36, -413}) <= most);
  }
}

TEST_CASE("in the Cornell box, a lamp's light shows at once and bounces with no late frame",
          "[.long]") {
  const host::GameWorld box({.source = {kCornellBox}, .given_seed = {}, .script = {}});
  for (const sim::BoardModel& board : kBoards) {
    CAPTURE(board.name);
    CHECK(refreshes_for_a_lamp(box, board, "64,64,236,0,0", {40, 5, 120}) <= 100);
    CHECK(refreshes_for_a_lamp(box, board, "40,12,100,0,-20", {40, 5, 85}) <= 190);
  }
}
