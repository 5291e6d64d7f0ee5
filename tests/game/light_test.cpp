// Light in the running game: how soon it shows, and what it does to boxes and to round models.
#include <fstream>

#include "engine/content/blocks.hpp"
#include "host/run/firmware.hpp"
#include "host/run/game_world.hpp"
#include "host/run/session.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/frames.hpp"
#include "tests/support/process.hpp"

namespace {

using namespace engine;
using host::Session;

sim::Frame settled_picture(Session& session) {
  session.settle();
  session.draw_frame();
  return session.capture();
}

int green_at(const sim::Frame& frame, int x, int y) {
  return static_cast<int>(frame.pixels.at(y * sim::Frame::kWidth + x) >> 8 & 255);
}

// A sealed hut in the air, across the corner of eight chunks. The eye looks down at its floor.
struct Hut {
  static constexpr int kHeight = 128;

  explicit Hut(const sim::BoardModel& board, std::uint16_t view)
      : session(sim::make_fast_machine(board), host::load_firmware({}),
                {.view = view, .resolution = Resolution::kHalf, .overlay = Overlay::kNone},
                host::parse_camera("0.5,128.5,0.5,0,-90")) {
    session.send(Draw{0});
    for (int n = 0; n < 125; ++n) {
      const Int3 at{n % 5 - 2, n / 25 - 2, n / 5 % 5 - 2};
      if (std::max({std::abs(at.x), std::abs(at.y), std::abs(at.z)}) == 2)
        set(at, blocks::kPlaster);
      if (n % 16 == 0) session.synchronize();
    }
  }
  void set(const Int3& at, Block block) { session.send(Edit{{at.x, kHeight + at.y, at.z}, block}); }
  sim::Frame picture_after(int refreshes) {
    for (; refreshes > 1; --refreshes) session.machine().next_frame();
    return session.machine().next_frame();
  }

  Session session;
};

// Each edit is above the eye, so that only its light shows.
void check_how_soon_light_shows(const sim::BoardModel& board, std::uint16_t view) {
  CAPTURE(board.name, view);
  Hut hut(board, view);
  for (const auto& [at, block] : {std::pair<Int3, Block>{{0, 1, 0}, blocks::kLamp},
                                  {{0, 1, 0}, kAir},
                                  {{1, 2, 0}, kAir},
                                  {{1, 2, 0}, blocks::kPlaster}}) {
    CAPTURE(at.x, block);
    const sim::Frame before = settled_picture(hut.session);
    const unsigned late = hut.session.status().late_frames;
    hut.session.send(Draw{});
    hut.session.run(regs::kCpuHz / 20);
    hut.set(at, block);
    CHECK(test::difference(hut.picture_after(6), before) != test::kSame);
    const sim::Frame after_a_second = hut.picture_after(54);
    CHECK(test::difference(after_a_second, settled_picture(hut.session)) == test::kSame);
    CHECK(hut.session.status().late_frames == late);
  }
}

sim::Frame picture_of_scene(const std::string& text, bool with_normals, const Settings& settings,
                            std::uint8_t boxes = 0) {
  const support::ScratchDirectory folder;
  std::ofstream(folder / "scene.toml") << text;
  host::WorldOptions options{.source = {folder / "scene.toml"}, .given_seed = {}, .script = {}};
  options.source.import.keep_attributes = with_normals;
  Session session(sim::make_fast_machine(), host::load_firmware({}), settings, std::nullopt);
  host::GameWorld(options).load_into(session.machine().flash_chip());
  if (boxes != 0) session.send(StartEscort{boxes});
  return settled_picture(session);
}

}  // namespace

TEST_CASE(
    "a lamp or a hole in the roof shows in 6 frames and is done in a second, with none late") {
  check_how_soon_light_shows(sim::board_named("ulx3s-85f"), 100);
}

TEST_CASE("light shows as soon on every board, with its whole view", "[.long]") {
  for (const sim::BoardModel& board : sim::kBoardModels)
    check_how_soon_light_shows(board, kGreatestView);
}

TEST_CASE("a ball that keeps its normals looks round, and is brightest towards the sun") {
  const auto ball = [](bool with_normals, std::uint16_t hour) {
    Settings settings{.view = 64, .overlay = Overlay::kNone};
    settings.look.effects &= ~regs::raycaster::kEffectsTextures.mask;
    settings.look.minute = 60 * hour;
    return picture_of_scene(R"(camera = [0, 20, 34, 0, -30]
        solid = [{shape = "sphere", block = "plaster #808080", centre = [0, 0, 0], radius = 20}])",
                            with_normals, settings);
  };
  const auto roughness = [](const sim::Frame& frame) {
    int sum = 0;
    for (int y = 120; y < 360; y += 4) {
      for (int x = 280; x < 520; x += 4)
        sum += std::abs(green_at(frame, x, y) - green_at(frame, x + 4, y + 4));
    }
    return sum;
  };
  const sim::Frame morning = ball(true, 8), evening = ball(true, 16);
  CHECK(roughness(morning) < roughness(ball(false, 8)) / 4);
  CHECK(green_at(morning, 560, 240) > green_at(morning, 240, 240) + 30);
  CHECK(green_at(evening, 240, 240) > green_at(evening, 560, 240) + 30);
}

TEST_CASE("boxes are lit by the place that they are in") {
  // The walls are black, so all that is bright is boxes.
  const auto brightest_in_hall = [](int roof) {
    const sim::Frame frame = picture_of_scene(fmt::format(R"(camera = [0, 0, 0, 0, 0]
          solid = [{{shape = "box", block = "plaster #000", from = [-30, -30, -30], to = [30, 30, 9]}},
                   {{shape = "box", block = "air", from = [-29, -29, -29], to = [29, {}, 8]}}])",
                                                          roof),
                                              false, {.view = 64, .overlay = Overlay::kNone}, 64);
    int brightest = 0;
    for (int y = 100; y < 380; ++y) {
      for (int x = 100; x < 700; ++x) brightest = std::max(brightest, green_at(frame, x, y));
    }
    return brightest;
  };
  CHECK(brightest_in_hall(29) < brightest_in_hall(30) / 4);
}
