// What a raycaster without the effects is shown in their place.
#include <random>
#include <set>

#include "tests/engine/building.hpp"
#include "tests/support/catch.hpp"

namespace {

using namespace engine;
using test::Builder;

constexpr Int3 kInTheLake{-24, 29, -72};

Builder plain_builder(Int3 eye) {
  Builder builder(test::blank_flash(), {kDefaultSeed, eye, 48}, false);
  builder.settle();
  return builder;
}

Box cube_in(Int3 block, std::uint32_t colour) {
  constexpr int kHalf = kOneBlock / 2;
  return {.centre = {block.x * kOneBlock + kHalf, block.y * kOneBlock + kHalf,
                     block.z * kOneBlock + kHalf},
          .half_size = {kHalf, kHalf, kHalf},
          .top = colour,
          .side = colour};
}

std::vector<Block> cells_round(const Builder& builder, Int3 eye, int reach) {
  std::vector<Block> cells;
  for (int x = -reach; x <= reach; ++x) {
    for (int y = -reach; y <= reach; ++y) {
      for (int z = -reach; z <= reach; ++z) {
        cells.push_back(builder.shown({eye.x + x, eye.y + y, eye.z + z}));
      }
    }
  }
  return cells;
}

}  // namespace

TEST_CASE("with no effects, every design that stops the player shows") {
  Builder builder = plain_builder({0, 200, 0});
  for (std::uint8_t number = 0; number < design::kCube; ++number) {
    const Custom custom{0, number, 0, blocks::kBrick};
    REQUIRE(builder.set({0, 200, 0}, {kAir, custom}) == EditResult::kDone);
    builder.settle();
    CAPTURE(+number);
    if (!is_passable(number)) CHECK(builder.shown({0, 200, 0}) == blocks::kBrick);
    if (number == design::kTuft) CHECK(builder.shown({0, 200, 0}) == kAir);
  }
}

TEST_CASE("a box fills the cells that it takes up, for one frame, and a crumb none") {
  Builder builder = plain_builder({0, 200, 0});
  std::array boxes{cube_in({15, 200, 0}, 0xFF0000), cube_in({0, 203, 0}, 0x00FF00)};
  boxes[0].half_size.y *= 3;
  boxes[0].axes = {{{0, -Box::kOne, 0}, {Box::kOne, 0, 0}, {0, 0, Box::kOne}}};
  boxes[1].half_size = {kOneBlock / 12, kOneBlock / 12, kOneBlock / 12};
  builder.manager.show_stand_ins({.eye = {0, 200, 0}, .boxes = boxes});
  for (int x = 12; x < 19; ++x) CHECK((builder.shown({x, 200, 0}) != kAir) == (x >= 14 && x <= 16));
  CHECK(builder.shown({15, 201, 0}) == kAir);
  CHECK(builder.shown({0, 203, 0}) == kAir);
  builder.step();
  CHECK(builder.shown({15, 200, 0}) == kAir);
}

TEST_CASE("under water the eye sees the lake's bed, and above it the water") {
  Builder builder = plain_builder(kInTheLake);
  const auto colours = [&] {
    const auto bytes = builder.world->draw(kInTheLake, degrees(-50)).bytes;
    return std::set(bytes.begin(), bytes.end()).size();
  };
  const std::size_t flat = colours();
  CHECK_FALSE(builder.manager.show_stand_ins({.eye = {-24, 33, -72}}));
  CHECK(colours() == flat);
  REQUIRE(builder.manager.show_stand_ins({.eye = kInTheLake}));
  CHECK(colours() > 3 * flat);
  CHECK(std::ranges::none_of(cells_round(builder, kInTheLake, StandIns::kClearReach),
                             [](Block block) { return kWater.has(block); }));
}

TEST_CASE("whatever stood in, the next frame has the window as it was") {
  Builder builder = plain_builder(kInTheLake);
  const std::vector<Block> before = cells_round(builder, kInTheLake, 24);
  std::mt19937 random(1);
  const auto near = [&] {
    const auto offset = [&] { return static_cast<int>(random() % 25) - 12; };
    return Int3{kInTheLake.x + offset(), kInTheLake.y + offset(), kInTheLake.z + offset()};
  };
  for (int frame = 0; frame < 12; ++frame) {
    std::vector<Box> boxes;
    for (unsigned n = random() % 300 + 1; n > 0; --n) boxes.push_back(cube_in(near(), random()));
    builder.manager.show_stand_ins(
        {.eye = near(), .eye_is_free = true, .highlighted = near(), .boxes = boxes});
    CHECK_FALSE((cells_round(builder, kInTheLake, 24) == before));
    builder.step();
    REQUIRE((cells_round(builder, kInTheLake, 24) == before));
  }
}
