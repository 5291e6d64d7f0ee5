// What stored light and stars look like, on the model, which the RTL matches in every pixel.
#include "tests/raycast/floor_scene.hpp"
#include "tests/support/catch.hpp"

namespace {

namespace r = regs::raycaster;
using test::FloorScene;
using test::Int3;
using Light = FloorScene::Light;

// The air over the floor that the usual view shows.
void light_floor(FloorScene& scene, const std::function<Light(const Int3&)>& of,
                 bool plain = false) {
  for (int n = 0; n < 16; ++n) scene.light({n % 4 - 1, 0, n / 4 - 1}, of, plain);
}

int steepest_step(const FloorScene::Photo& photo, int first, int last) {
  int steepest = 0;
  for (int x = first; x < last; ++x)
    steepest = std::max(steepest, std::abs(photo.light(x + 1, 100) - photo.light(x, 100)));
  return steepest;
}

}  // namespace

TEST_CASE("light is smooth across faces and chunks, and plain light goes in steps") {
  FloorScene scene(test::nothing);
  const auto slope = [](const Int3& at) -> Light {
    return {static_cast<unsigned>(std::clamp(at[0] - 8, 0, 15))};
  };
  light_floor(scene, slope);
  const FloorScene::Photo smooth = scene.take({r::kEffectsLight});
  CHECK(smooth.light(40, 100) < 32);
  CHECK(smooth.light(220, 100) == 255);
  CHECK(steepest_step(smooth, 40, 220) <= 5);

  light_floor(scene, slope, true);
  const FloorScene::Photo plain = scene.take({r::kEffectsPlainLight});
  CHECK(steepest_step(plain, 40, 220) > 16);
  for (int middle = 44; middle < 220; middle += 8)
    CHECK(std::abs(plain.light(middle, 100) - smooth.light(middle, 100)) <= 5);
}

TEST_CASE("smoothing brings no light from beyond a wall, or round its corner") {
  FloorScene scene(test::nothing);
  light_floor(scene, [](const Int3& at) -> Light {
    return at[0] < 16 && at[2] < 16 ? Light{15, 14, 14, 14} : Light{};
  });
  const FloorScene::Photo photo = scene.take({r::kEffectsLight});
  CHECK(photo.light(127, 127) == 255);
  for (const auto& [x, z] : {std::pair(128, 128), {128, 100}, {100, 128}})
    CHECK(photo.at(x, z) == photo.at(200, 200));
}

TEST_CASE("lamps give their colour in the dark, and burn out no daylight") {
  FloorScene scene(test::nothing);
  scene.paint(test::kStone, FloorScene::kGrey);
  scene.place_sun({0, 1, 0});
  const FloorScene::Rgb by_day = scene.take({r::kEffectsDaylight}).middle();

  light_floor(scene, [](const Int3&) -> Light { return {15, 14, 14, 14}; });
  scene.place_lamp({16, 2, 16}, 32);
  CHECK(scene.take({r::kEffectsDaylight, r::kEffectsLight, r::kEffectsLamp}).middle() == by_day);

  light_floor(scene, [](const Int3&) -> Light { return {0, 3, 0, 14}; });
  const FloorScene::Rgb in_a_cave = scene.take({r::kEffectsDaylight, r::kEffectsLight}).middle();
  CHECK(in_a_cave.blue > 2 * in_a_cave.red);
  CHECK(in_a_cave.red > in_a_cave.green);
}

TEST_CASE("stars are as many as asked for, and none is below the horizon") {
  FloorScene scene([](const Int3&) { return test::kAir; });
  scene.look_level({16, 20, 16}, 0);
  scene.registers[r::kZenith] = scene.registers[r::kHorizon] = scene.registers[r::kGlow] = 0;
  const FloorScene::Photo bare = scene.take({r::kEffectsDaylight});
  const auto stars_in_rows = [&](unsigned density, int first, int end) {
    scene.registers[r::kStars] = density;
    const FloorScene::Photo photo = scene.take({r::kEffectsDaylight});
    int stars = 0;
    for (int n = first * FloorScene::kSide; n < end * FloorScene::kSide; ++n)
      stars += photo.pixels[n] != bare.pixels[n] ? 1 : 0;
    return stars;
  };
  // The sky is 32,768 pixels.
  CHECK(std::abs(stars_in_rows(250, 0, 128) - 125) < 40);
  CHECK(std::abs(stars_in_rows(60, 0, 128) - 30) < 20);
  CHECK(stars_in_rows(250, 128, 256) == 0);
}
