// What textures and dither mean, on the model, which the RTL matches in every pixel.
#include <set>

#include "tests/raycast/floor_scene.hpp"
#include "tests/support/catch.hpp"

namespace {

namespace r = regs::raycaster;
using test::FloorScene;

// The amplitudes of noise 1, 4 and 16 texels across.
constexpr std::uint32_t recipe(unsigned fine, unsigned middle, unsigned coarse) {
  return fine | middle << 5 | coarse << 10;
}
constexpr std::uint32_t kStoneRecipe = recipe(5, 11, 8);

// The mean step in light from each pixel of these columns to its left neighbour.
double mean_step(const FloorScene::Photo& photo, int column_in_block) {
  int sum = 0, count = 0;
  for (int y = 0; y < FloorScene::kSide; ++y) {
    for (int x = 8 + column_in_block; x < FloorScene::kSide; x += 8, ++count) {
      sum += std::abs(photo.light(x, y) - photo.light(x - 1, y));
    }
  }
  return 1.0 * sum / count;
}

double mean_light(const FloorScene::Photo& photo) {
  double sum = 0;
  for (int i = 0; i < FloorScene::kSide * FloorScene::kSide; ++i) {
    sum += photo.light(i % FloorScene::kSide, i / FloorScene::kSide);
  }
  return sum / (FloorScene::kSide * FloorScene::kSide);
}

}  // namespace

TEST_CASE("1,024 stone faces all differ") {
  FloorScene scene(test::nothing);
  scene.paint(test::kStone, FloorScene::kGrey, kStoneRecipe);
  const FloorScene::Photo photo = scene.take();
  std::set<std::array<int, 64>> faces;
  for (int block = 0; block < 1024; ++block) {
    std::array<int, 64> face{};
    for (int i = 0; i < 64; ++i)
      face[i] = photo.light(block % 32 * 8 + i % 8, block / 32 * 8 + i / 8);
    faces.insert(face);
  }
  CHECK(faces.size() == 1024);
}

TEST_CASE("a texture stays with its block as the eye moves") {
  FloorScene scene(test::nothing);
  scene.paint(test::kStone, FloorScene::kGrey, kStoneRecipe);
  const FloorScene::Photo before = scene.take();
  scene.look_down({19, 16, 16});
  const FloorScene::Photo after = scene.take();
  int moved = 0;
  for (int y = 0; y < FloorScene::kSide; ++y) {
    for (int x = 24; x < FloorScene::kSide; ++x) moved += before.at(x, y) != after.at(x - 24, y);
  }
  CHECK(moved == 0);
}

TEST_CASE("noise flows across natural blocks, and breaks at the edges of built ones") {
  const bool built = GENERATE(false, true);
  FloorScene scene(
      test::cuboid(built ? test::kBuiltStone : test::kStone, {0, -1, 0}, {31, -1, 31}));
  scene.paint(test::kStone, FloorScene::kGrey, recipe(0, 0, 31));
  const FloorScene::Photo photo = scene.take();
  const double across_edges = mean_step(photo, 0), within = mean_step(photo, 4);
  CAPTURE(built, across_edges, within);
  CHECK(within > 0.3);
  CHECK((built ? across_edges > 5 * within : across_edges < 1.5 * within));
}

TEST_CASE("textures fade to their mean with distance") {
  FloorScene scene(test::nothing);
  scene.paint(test::kStone, FloorScene::kGrey);
  const FloorScene::Photo plain = scene.take();
  const unsigned pattern = GENERATE(range(0U, 8U));
  scene.paint(test::kStone, FloorScene::kGrey, kStoneRecipe | pattern << 17);
  CAPTURE(pattern);
  CHECK(mean_light(scene.take()) == Approx(mean_light(plain)).margin(4));

  // Each 16 less is as if the floor were twice as far.
  double last_step = HUGE_VAL;
  for (const unsigned sharpness : {96, 48, 16}) {
    scene.registers[r::kSharpness] = sharpness;
    const double step = mean_step(scene.take(), 1);
    CHECK(step < 0.7 * last_step);
    last_step = step;
  }
  scene.look_down({16, 44, 16});
  scene.registers[r::kSharpness] = 0;
  CHECK(scene.take().pixels == plain.pixels);
}

TEST_CASE("dither keeps the levels that RGB565 lacks") {
  FloorScene scene(test::nothing);
  const auto mean_at = [&](unsigned light) {
    scene.registers[r::kLightY] = r::kLightYPositive.put(light);
    return mean_light(scene.take());
  };
  CHECK(mean_at(130) == mean_at(131));
  scene.registers[r::kMode] &= ~r::kModeBanded.mask;
  CHECK(mean_at(131) - mean_at(130) == Approx(1).margin(0.1));
}
