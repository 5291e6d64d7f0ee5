// What water, custom blocks, the outline and the detail view mean, on the model, which the RTL
// matches in every pixel.
#include "tests/raycast/floor_scene.hpp"
#include "tests/support/catch.hpp"

namespace {

namespace r = regs::raycaster;
using test::FloorScene;
using test::Int3;

constexpr std::uint32_t kWaterRecipe = 8 << 21 | 16U << 26;

// A lake over a red bed, filled to y = 0.
FloorScene lake(int depth) {
  FloorScene scene(test::cuboid(test::kWater, {-60, -depth, -60}, {90, -1, 90}));
  scene.paint(test::kStone, FloorScene::kRed);
  scene.paint(test::kWater, FloorScene::kBlue, kWaterRecipe);
  return scene;
}

}  // namespace

TEST_CASE("a lake bed shows through, and less as the lake deepens") {
  int last_red = 255;
  for (const int depth : {1, 4, 8}) {
    const FloorScene::Rgb seen = lake(depth).take({r::kEffectsWater}).middle();
    CAPTURE(depth);
    CHECK(seen.red > 40);
    CHECK(seen.red < last_red - 20);
    CHECK(seen.red + seen.blue == Approx(255).margin(20));
    last_red = seen.red;
  }
  CHECK(lake(30).take({r::kEffectsWater}).middle().red == 0);
  CHECK(lake(1).take().middle().red == 0);
}

TEST_CASE("no face shows between two blocks of water") {
  FloorScene scene = lake(6);
  const FloorScene::Photo photo = scene.take({r::kEffectsWater});
  for (int x = 1; x < FloorScene::kSide; ++x) {
    CHECK(std::abs(photo.at(x, 100).red - photo.at(x - 1, 100).red) <= 9);
  }
  const auto counts = sim::raycast::draw_picture(scene.registers, scene.ram, {64, 64}).counts;
  CHECK(counts.events == 2 * counts.rays);  // the surface and the bed
}

TEST_CASE("under water the distance is lost in the murk") {
  FloorScene scene = lake(20);
  scene.registers[r::kMurk] = r::kMurkColour.put(0x07E0) | r::kMurkDensity.put(8);
  scene.look_level({16, -18, 16}, 0);
  const FloorScene::Photo photo = scene.take({r::kEffectsWater});
  CHECK(photo.middle() == FloorScene::Rgb{0, 255, 0});
  CHECK(photo.at(128, 255).red > 200);  // the bed, close by
}

TEST_CASE("a ray passes over a stair's step, and stops at its riser") {
  FloorScene scene(test::cuboid(test::kStairs, {16, 0, 16}, {16, 0, 16}));
  scene.paint(test::kStairs, FloorScene::kRed);
  const auto meets_stairs = [&](double y, double z, std::initializer_list<regs::Field> effects) {
    scene.look_level({12, y, z}, 90);
    const FloorScene::Rgb seen = scene.take(effects).middle();
    return seen.red > 100 && seen.blue == 0;
  };
  CHECK_FALSE(meets_stairs(0.75, 16.75, {r::kEffectsCustoms}));
  CHECK(meets_stairs(0.25, 16.75, {r::kEffectsCustoms}));
  CHECK(meets_stairs(0.75, 16.25, {r::kEffectsCustoms}));
  CHECK(meets_stairs(0.75, 16.75, {}));
}

TEST_CASE("a plant under water has water round it, with no face between") {
  FloorScene scene([](const Int3& at) {
    if (at == Int3{16, 0, 16}) return test::kWeed;
    return at[1] >= 0 && at[1] < 2 ? test::kWater : test::kAir;
  });
  scene.paint(test::kWater, FloorScene::kBlue, kWaterRecipe);
  scene.paint(test::kWeed, FloorScene::kRed);
  scene.look_down({16.44, 4, 16.44});
  const FloorScene::Photo photo = scene.take({r::kEffectsWater, r::kEffectsCustoms});
  CHECK((photo.middle().red > 100 && photo.middle().green == 0 && photo.middle().blue > 40));
  CHECK(photo.at(139, 117) == photo.at(160, 117));  // within the plant's cell, and beyond it
}

TEST_CASE("the outline runs round one block's face") {
  FloorScene scene(test::nothing);
  scene.look_down({16.5, 2, 16.5});  // the block is from pixel 96 to 159
  scene.registers[r::kOutlineX] = scene.registers[r::kOutlineZ] = 16 << 16;
  scene.registers[r::kOutlineY] = r::kOutlineYBlock.mask;
  const FloorScene::Photo photo = scene.take({r::kEffectsOutline});
  for (const int at : {96, 158}) CHECK(std::max(photo.light(at, 128), photo.light(128, at)) < 64);
  for (const int at : {93, 100, 128, 162}) CHECK(photo.light(at, 128) > 240);
}

TEST_CASE("the detail view draws from a coarser ring alone") {
  // A coarse cell of these scenes has the type of its lowest corner.
  FloorScene scene(test::cuboid(test::kStone + 1, {16, -4, 16}, {16, -1, 16}), 3);
  scene.paint(test::kStone + 1, FloorScene::kRed);
  for (const unsigned ring : {0, 1, 2}) {
    scene.registers[r::kMode] &= ~r::kModeFirstRing.mask;
    scene.registers[r::kMode] |= r::kModeFirstRing.put(ring);
    const auto red = [](std::uint16_t pixel) { return (pixel & FloorScene::kBlue) == 0; };
    CHECK(std::ranges::count_if(scene.take().pixels, red) == 64 << 2 * ring);
  }
}
