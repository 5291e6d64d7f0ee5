// The light that surfaces give back, as the firmware works it out.
#include "tests/engine/building.hpp"
#include "tests/support/catch.hpp"

namespace {

using namespace engine;

struct Rgb {
  int red, green, blue;  // in 256ths
};

struct Yard : test::Builder {
  explicit Yard(int hour)
      : Builder(test::empty_space(),
                {5, {0, 4, 0}, 48, 0, daylight_at(time_of_day(60 * hour)).ambient}) {}

  // With walls one block thick round this air.
  void room(const Int3& low, const Int3& high) {
    fill({low.x - 1, low.y - 1, low.z - 1}, {high.x + 1, high.y + 1, high.z + 1},
         {blocks::kPlaster});
    fill(low, high, {});
  }
  std::uint16_t raw(const Int3& at) const {
    return world->loader.light().bounce_at(ChunkAddress::holding(at, 0), at);
  }
  Rgb bounced(const Int3& at) {
    settle();
    const int rgb565 = raw(at);
    return {rgb565 >> 11 << 3, (rgb565 >> 5 & 63) << 2, (rgb565 & 31) << 3};
  }
  int lit_cells(const Int3& low, const Int3& high) {
    settle();
    int count = 0;
    for (Int3 at = low; at.y <= high.y; ++at.y) {
      for (at.z = low.z; at.z <= high.z; ++at.z) {
        for (at.x = low.x; at.x <= high.x; ++at.x) count += raw(at) != 0 ? 1 : 0;
      }
    }
    return count;
  }
};

}  // namespace

TEST_CASE("a brick wall reddens the floor beside it, by a lamp and by daylight") {
  const bool by_day = GENERATE(false, true);
  CAPTURE(by_day);
  Yard yard(by_day ? 12 : 0);
  yard.room({-8, 0, -8}, {7, 7, 7});
  if (by_day) yard.fill({-8, 8, -8}, {-6, 8, 7}, {});
  if (!by_day) yard.set({-5, 5, 0}, {blocks::kLamp});
  const auto on_the_floor = [&] {
    Rgb sum{};
    for (int n = 0; n < 64; ++n) {
      const Rgb cell = yard.bounced({n % 8 - 8, 0, n / 8 - 4});
      sum = {sum.red + cell.red, sum.green + cell.green, sum.blue + cell.blue};
    }
    return sum;
  };
  const Rgb by_plaster = on_the_floor();
  CHECK(by_plaster.green >= 64 * 8);

  yard.fill({-9, 0, -8}, {-9, 7, 7}, {blocks::kBrick});
  const Rgb by_brick = on_the_floor();
  CHECK(by_brick.green < by_plaster.green);
  CHECK(by_brick.red - by_brick.green > by_plaster.red - by_plaster.green);
}

TEST_CASE("no light bounces into a sealed room, wherever its walls lie in their bricks") {
  const int shift = GENERATE(0, 1, 2, 3);
  const Int3 low{shift - 2, shift, 2 * shift - 3}, high{low.x + 5, low.y + 2, low.z + 4};
  Yard yard(12);
  yard.room({-12, shift, -12}, {12, 12, 12});
  yard.room(low, high);
  yard.fill({-8, 12, -8}, {-1, 12, -1}, {blocks::kLamp});
  yard.fill({4, 13, 4}, {10, 13, 10}, {});
  yard.set({low.x - 2, low.y, low.z}, {blocks::kLamp});
  CHECK(yard.lit_cells(low, high) == 0);
  CHECK(yard.lit_cells({-12, shift, -12}, {12, shift, -8}) > 100);

  yard.fill({low.x, high.y + 1, low.z}, {high.x, high.y + 1, high.z}, {});
  CHECK(yard.lit_cells(low, high) > 30);
}

TEST_CASE("a great lamp lights what no single one reaches, and casts a soft shadow") {
  Yard yard(0);
  yard.fill({-24, -1, -8}, {23, -1, 7}, {blocks::kPlaster});
  yard.set({0, 32, 0}, {blocks::kLamp});
  CHECK(yard.lit_cells({-24, 0, -8}, {23, 0, 7}) == 0);

  yard.fill({-8, 32, -4}, {7, 32, 3}, {blocks::kLamp});
  const int open = yard.bounced({-16, 0, 0}).green;
  CHECK(open > 80);

  yard.fill({0, 16, -12}, {24, 16, 12}, {blocks::kBrick});
  CHECK(yard.bounced({-16, 0, 0}).green > open - 16);
  CHECK(yard.bounced({16, 0, 0}).green < open / 3);
  for (int x = -16; x < 16; ++x)
    CHECK(std::abs(yard.bounced({x, 0, 0}).green - yard.bounced({x + 1, 0, 0}).green) < open / 5);

  yard.fill({-8, 32, -4}, {7, 32, 3}, {});
  CHECK(yard.lit_cells({-24, 0, -8}, {23, 0, 7}) == 0);
}

TEST_CASE("bounced light goes with its chunks, comes back with them, and uses up no room") {
  Yard yard(0);
  yard.room({-12, 0, -12}, {11, 7, 11});
  yard.fill({-4, 7, -4}, {3, 7, 3}, {blocks::kLamp});
  const int lit = yard.lit_cells({-12, 0, -12}, {11, 0, 11});
  REQUIRE(lit == 24 * 24);
  // It has about 150 sheets, of at most 7,679. The chunks 256 blocks away have the same slots.
  for (int visit = 0; visit < 60; ++visit) {
    yard.outlook.eye.x = 256;
    yard.step();
    REQUIRE(yard.raw({256, 0, 0}) == 0);
    yard.outlook.eye.x = 0;
    REQUIRE(yard.lit_cells({-12, 0, -12}, {11, 0, 11}) == lit);
  }
}
