// What water, custom blocks, the outline and the detail view mean, on the model, which the RTL
// matches in every pixel.
#include "tests/raycast/studio.hpp"
#include "tests/support/catch.hpp"

namespace {

namespace r = regs::raycaster;
using test::Int3;
using test::Studio;

constexpr std::uint32_t kWaterRecipe = 8 << 21 | 16U << 26;

// A lake over a red bed, filled to y = 0.
Studio lake(int depth) {
  Studio studio(test::cuboid(test::kWater, {-60, -depth, -60}, {90, -1, 90}));
  studio.paint(test::kStone, Studio::kRed);
  studio.paint(test::kWater, Studio::kBlue, kWaterRecipe);
  return studio;
}

}  // namespace

TEST_CASE("a lake bed shows through, and less as the lake deepens") {
  int last_red = 255;
  for (const int depth : {1, 4, 8}) {
    const Studio::Rgb seen = lake(depth).take({r::kEffectsWater}).middle();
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
  Studio studio = lake(6);
  const Studio::Photo photo = studio.take({r::kEffectsWater});
  for (int x = 1; x < Studio::kSide; ++x) {
    CHECK(std::abs(photo.at(x, 100).red - photo.at(x - 1, 100).red) <= 9);
  }
  const auto counts = sim::raycast::draw_picture(studio.registers, studio.ram, {64, 64}).counts;
  CHECK(counts.events == 2 * counts.rays);  // the surface and the bed
}

TEST_CASE("under water the distance is lost in the murk") {
  Studio studio = lake(20);
  studio.registers[r::kMurk] = r::kMurkColour.put(0x07E0) | r::kMurkDensity.put(8);
  studio.look_level({16, -18, 16}, 0);
  const Studio::Photo photo = studio.take({r::kEffectsWater});
  CHECK(photo.middle() == Studio::Rgb{0, 255, 0});
  CHECK(photo.at(128, 255).red > 200);  // the bed, close by
}

TEST_CASE("a ray passes over a stair's step, and stops at its riser") {
  Studio studio(test::cuboid(test::kStairs, {16, 0, 16}, {16, 0, 16}));
  studio.paint(test::kStairs, Studio::kRed);
  const auto meets_stairs = [&](double y, double z, std::initializer_list<regs::Field> effects) {
    studio.look_level({12, y, z}, 90);
    const Studio::Rgb seen = studio.take(effects).middle();
    return seen.red > 100 && seen.blue == 0;
  };
  CHECK_FALSE(meets_stairs(0.75, 16.75, {r::kEffectsCustoms}));
  CHECK(meets_stairs(0.25, 16.75, {r::kEffectsCustoms}));
  CHECK(meets_stairs(0.75, 16.25, {r::kEffectsCustoms}));
  CHECK(meets_stairs(0.75, 16.75, {}));
}

TEST_CASE("a plant under water has water round it, with no face between") {
  Studio studio([](const Int3& at) {
    if (at == Int3{16, 0, 16}) return test::kWeed;
    return at[1] >= 0 && at[1] < 2 ? test::kWater : test::kAir;
  });
  studio.paint(test::kWater, Studio::kBlue, kWaterRecipe);
  studio.paint(test::kWeed, Studio::kRed);
  studio.look_down({16.44, 4, 16.44});
  const Studio::Photo photo = studio.take({r::kEffectsWater, r::kEffectsCustoms});
  CHECK((photo.middle().red > 100 && photo.middle().green == 0 && photo.middle().blue > 40));
  CHECK(photo.at(139, 117) == photo.at(160, 117));  // within the plant's cell, and beyond it
}

TEST_CASE("the outline runs round one block's face") {
  Studio studio(test::nothing);
  studio.look_down({16.5, 2, 16.5});  // the block is from pixel 96 to 159
  studio.registers[r::kOutlineX] = studio.registers[r::kOutlineZ] = 16 << 16;
  studio.registers[r::kOutlineY] = r::kOutlineYBlock.mask;
  const Studio::Photo photo = studio.take({r::kEffectsOutline});
  for (const int at : {96, 158}) CHECK(std::max(photo.light(at, 128), photo.light(128, at)) < 64);
  for (const int at : {93, 100, 128, 162}) CHECK(photo.light(at, 128) > 240);
}

TEST_CASE("the detail view draws from a coarser ring alone") {
  // A coarse cell of these scenes has the type of its lowest corner.
  Studio studio(test::cuboid(test::kStone + 1, {16, -4, 16}, {16, -1, 16}), 3);
  studio.paint(test::kStone + 1, Studio::kRed);
  for (const unsigned ring : {0, 1, 2}) {
    studio.registers[r::kMode] &= ~r::kModeFirstRing.mask;
    studio.registers[r::kMode] |= r::kModeFirstRing.put(ring);
    const auto red = [](std::uint16_t pixel) { return (pixel & Studio::kBlue) == 0; };
    CHECK(std::ranges::count_if(studio.take().pixels, red) == 64 << 2 * ring);
  }
}
