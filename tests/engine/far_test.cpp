// What shows from far away: the far rings, and long shadows.
#include <random>

#include "engine/content/blocks.hpp"
#include "engine/terrain/probe.hpp"
#include "tests/engine/building.hpp"
#include "tests/support/catch.hpp"

namespace {

using namespace engine;
using test::Builder;

constexpr int kWidth = 400, kHeight = 240;

// Its walls are one block thick, and there are only two of them.
void build_corner(Builder& builder, Int3 foot, int side, int height) {
  for (int y = foot.y; y < foot.y + height; ++y) {
    for (int along = 0; along < side; ++along) {
      builder.set({foot.x + along, y, foot.z}, {blocks::kRed});
      builder.set({foot.x, y, foot.z + along}, {blocks::kRed});
    }
  }
}

std::uint16_t pixel_at(const test::World::Picture& picture, int x, int y) {
  const std::size_t at = 2 * static_cast<std::size_t>(y * kWidth + x);
  return static_cast<std::uint16_t>(picture.bytes[at] | picture.bytes[at + 1] << 8);
}

}  // namespace

TEST_CASE("a building of thin walls keeps its outline in every ring, saved or not") {
  const bool saved = GENERATE(false, true);
  constexpr int kSide = 64, kTall = 96;
  const Int3 foot{-32, 0, 0};
  const Int3 middle{0, kTall / 2, 0};
  auto builder = std::make_unique<Builder>(test::flash_with(WorldSettings::empty_space()),
                                           test::Outlook{0, middle, kGreatestView});
  build_corner(*builder, foot, kSide, kTall);
  if (saved) builder = std::make_unique<Builder>(builder->save(), builder->outlook);
  for (const int distance : {200, 420, 800, 1400, 1900}) {
    CAPTURE(saved, distance);
    builder->outlook.eye = {0, middle.y, -distance};
    builder->settle();
    const double hits = builder->world->draw(builder->outlook.eye, 0, degrees(180)).hits;
    // A wall's area in pixels falls with the square of its distance.
    const double scale = kWidth / 2.0 / distance;
    CHECK(hits == Approx(kSide * kTall * scale * scale).epsilon(0.25));
  }
}

TEST_CASE("an edit reaches the far rings, and so does taking it back") {
  const Int3 at{-7, 300, 20};
  Builder builder(test::blank_flash(), {5, at, kGreatestView});
  builder.settle();
  for (const Block block : {Block{blocks::kBrick}, kAir}) {
    builder.set(at, {block});
    builder.settle();
    builder.outlook.eye.x += 200;
    builder.settle();
    for (int ring = kStoredRings; ring < kMostRings; ++ring)
      CHECK(builder.shown(at, ring) == block);
  }
}

TEST_CASE("a world that was stored with the greatest view of its day gets today's") {
  WorldSettings settings;
  settings.near_radius = GENERATE(799, 800);
  Builder builder(test::flash_with(settings), {0, {}, kGreatestView});
  CHECK(builder.world->loader.view() == (settings.near_radius == 800 ? 2000 : 799));
}

TEST_CASE("a tall tower's shadow is as long as the sun makes it") {
  constexpr int kTall = 200;
  Builder builder(test::flash_with(WorldSettings::empty_space()), {0, {}, kGreatestView});
  Look& look = builder.world->look;
  look.minute = 9 * 60;
  const Int3 sun = daylight_at(time_of_day(look.minute)).sun;
  const auto shadow_of = [&](int height) {
    return Int3{static_cast<int>(-1.0 * height * sun.x / sun.y), -1,
                static_cast<int>(-1.0 * height * sun.z / sun.y)};
  };
  build_corner(builder, {-4, 0, -4}, 8, kTall);
  const auto is_shaded = [&](const Int3& ground) {
    for (int n = 0; n < 16; ++n)
      builder.set({ground.x - 2 + n % 4, -1, ground.z - 2 + n / 4}, {blocks::kBrick});
    builder.outlook.eye = {ground.x, 4, ground.z};
    builder.settle();
    const auto middle = [&](std::uint16_t effects) {
      look.effects = effects;
      return pixel_at(builder.world->draw(builder.outlook.eye, -kQuarterTurn), kWidth / 2,
                      kHeight / 2);
    };
    using namespace regs::raycaster;
    return middle(kEffectsDaylight.mask | kEffectsShadows.mask) != middle(kEffectsDaylight.mask);
  };
  CHECK(is_shaded(shadow_of(kTall - 16)));
  CHECK_FALSE(is_shaded(shadow_of(kTall + 40)));
}

TEST_CASE("ending the rays to the sun at each ring's ceiling changes no pixel") {
  std::mt19937 rng(GENERATE(1, 2));
  const auto within = [&](int reach) { return std::uniform_int_distribution(-reach, reach)(rng); };
  const std::uint32_t seed = rng() % 100;
  const Int3 place{within(3000), 0, within(3000)};
  const Int3 eye{place.x, Probe(seed).surface(place.x, place.z) + 12, place.z};
  Builder builder(test::blank_flash(4 << 20), {seed, eye, kGreatestView});
  for (int tower = 0; tower < 4; ++tower) {
    build_corner(builder, {eye.x + within(300), eye.y, eye.z + within(300)}, 1, 60 + within(50));
  }
  builder.settle();
  test::World& world = *builder.world;
  world.look.effects = Look{}.effects;
  int shortened = 0;
  for (int trial = 0; trial < 12; ++trial) {
    world.look.minute = static_cast<std::uint16_t>(rng() % (24 * 60));
    const auto cut = world.draw(eye, degrees(-20), static_cast<Angle>(rng()));
    shortened += std::exchange(world.registers[regs::raycaster::kShadowCut], 0) != 0 ? 1 : 0;
    sim::raycast::draw_frame(world.registers, world.ram);
    CAPTURE(seed, world.look.minute);
    CHECK(std::equal(cut.bytes.begin(), cut.bytes.end(), world.ram.begin()));
  }
  CHECK(shortened > 0);
}
