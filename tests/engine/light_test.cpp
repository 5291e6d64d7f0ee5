// The light that the firmware keeps in the window, and how it looks.
#include <random>

#include "tests/engine/building.hpp"
#include "tests/engine/true_light.hpp"
#include "tests/support/catch.hpp"

namespace {

using namespace engine;
using test::Builder;
using test::empty_space;
namespace r = regs::raycaster;

constexpr Fitted k25F{.effects = 1548, .rings = kStoredRings};
constexpr Fitted kTangNano{.effects = r::kEffectsPlainLight.mask, .rings = kStoredRings};
constexpr std::size_t kTangNanoBytes = 6500 << 10;

void check_all(Builder& builder, bool is_plain, bool with_lamps = true) {
  builder.settle();
  const test::LightCheck check = test::check_light(*builder.world, builder.outlook.eye,
                                                   builder.world->loader.last_ring() + 1, is_plain);
  CAPTURE(check.first_wrong);
  CHECK(check.wrong == 0);
  CHECK(check.shaded > 500);
  CHECK((check.lamplit > 500) == with_lamps);
}

std::vector<std::uint16_t> bounced_light(const Builder& builder) {
  std::vector<std::uint16_t> light;
  for (const ChunkAddress& chunk : test::slots_round(builder.outlook.eye)) {
    if (chunk.ring > 1 || !builder.world->loader.wants(chunk)) continue;
    for (unsigned n = 0; n < ChunkData::kCells; ++n)
      light.push_back(builder.world->loader.light().bounce_at(chunk, test::nth_cell(n)));
  }
  return light;
}

// Walls, roofs, pits and single things, with the loader and the eye moving on in between.
void edit_at_random(Builder& builder, const Int3& home, int edits, std::mt19937& random) {
  const auto within = [&](int reach) {
    return std::uniform_int_distribution(-reach, reach)(random);
  };
  const auto custom = [&](std::uint8_t shape, Block block) {
    return Contents{kAir, Custom{0, shape, static_cast<std::uint8_t>(random() % 4), block}};
  };
  for (int n = 0; n < edits; ++n) {
    const std::array<Contents, 14> choices{{{},
                                            {},
                                            {},
                                            {blocks::kBrick},
                                            {blocks::kBrick},
                                            {blocks::kGlass},
                                            {blocks::kLeaves},
                                            {blocks::kWater},
                                            custom(design::kSlab, blocks::kPlanks),
                                            custom(design::kUpperSlab, blocks::kPlanks),
                                            custom(design::kStairs, blocks::kCobble),
                                            custom(design::kDoor, blocks::kDoor),
                                            custom(design::kCube, blocks::kClay),
                                            custom(design::kFence, blocks::kPlanks)}};
    const std::array<Contents, 5> lamps{{{blocks::kLamp},
                                         {blocks::kLava},
                                         {blocks::kPortal},
                                         custom(design::kTorch, blocks::kLamp),
                                         custom(design::kSlab, blocks::kLava)}};
    // Half of them begin at the corner of a chunk.
    const int rounding = n % 2 == 0 ? ~15 : ~0;
    const Int3 at{((home.x + within(18)) & rounding) + within(1),
                  ((home.y + within(12)) & rounding) + within(1),
                  ((home.z + within(18)) & rounding) + within(1)};
    const auto reach = [&](bool is_thin) { return is_thin ? 0 : 4 + within(3); };
    const unsigned thin = random() % 5;
    const Int3 half =
        thin == 4 ? Int3{} : Int3{reach(thin == 0), reach(thin % 2 == 1), reach(thin == 2)};
    builder.fill({at.x - half.x, at.y - half.y, at.z - half.z},
                 {at.x + half.x, at.y + half.y, at.z + half.z},
                 thin == 4 ? lamps[random() % lamps.size()] : choices[random() % choices.size()]);
    if (n % 8 == 0)
      builder.outlook.eye = {home.x + within(20), home.y + 12 + within(8), home.z + within(20)};
    for (unsigned steps = random() % 4 * (random() % 200); steps > 0; --steps) {
      steps % 7 == 0 ? builder.step() : void(builder.world->step());
    }
  }
}

// Returns how many cells have bounced light. Among very many faces that may be none.
long check_random_edits(unsigned seed, const Fitted& fitted, int view) {
  CAPTURE(seed, fitted.effects, view);
  std::mt19937 random(seed);
  const bool is_plain = !fitted.has(r::kEffectsLight), on_land = seed % 2 != 0;
  const Int3 home = on_land ? Int3{-481, 44, -360} : Int3{-3, 200, 9};
  Builder builder(on_land ? test::blank_flash(4 << 20) : empty_space(),
                  {5, home, view, 0, seed % 4 < 2 ? daylight_at(time_of_day(12 * 60)).ambient : 0},
                  fitted, test::World::kUsualBytes);
  for (int round = 0; round < 3; ++round) {
    edit_at_random(builder, home, 30, random);
    builder.outlook.eye = {home.x, home.y + 12, home.z};
    // Among so many faces, light bounces only near the eye.
    builder.fill({home.x - 3, home.y + 10, home.z - 3}, {home.x + 3, home.y + 10, home.z + 3},
                 {blocks::kPlaster});
    builder.fill({home.x - 3, home.y + 11, home.z - 3}, {home.x + 3, home.y + 16, home.z - 3},
                 {blocks::kPlaster});
    builder.set({home.x + round, home.y + 14, home.z}, {blocks::kLamp});
    check_all(builder, is_plain);
  }
  Builder reopened(builder.save(), builder.outlook, fitted, test::World::kUsualBytes);
  check_all(reopened, is_plain);
  builder.settle();
  const std::vector<std::uint16_t> bounced = bounced_light(builder);
  CHECK(std::ranges::equal(bounced, bounced_light(reopened)));
  return std::ssize(bounced) - std::ranges::count(bounced, 0);
}

// A room of 9 x 5 x 9 across the corner of eight chunks, with a floor that reaches out past its
// door.
struct Room : Builder {
  static constexpr Int3 kMiddle{0, 0, 0};

  explicit Room(const Fitted& fitted = {}, std::size_t bytes = test::World::kUsualBytes)
      : Builder(empty_space(), {5, kMiddle, 48}, fitted, bytes) {
    fill({-20, -3, -6}, {20, -3, 6}, {blocks::kPlaster});
    fill({-5, -2, -5}, {5, 3, 5}, {blocks::kPlaster});
    fill({-4, -2, -4}, {4, 2, 4}, {});
    world->look = {.effects = static_cast<std::uint16_t>(
                       fitted.has(r::kEffectsLight) ? 0xFFFF : fitted.effects),
                   .minute = 12 * 60};
  }
  void roof(const Contents& contents) { fill({-4, 3, -4}, {4, 3, 4}, contents); }
  CellLight light(const Int3& at) {
    settle();
    return world->loader.light_at(at);
  }
};

// The mean of the green of a picture, up to 63.
double brightness(const test::World::Picture& picture) {
  double sum = 0;
  for (std::size_t i = 0; i < picture.bytes.size(); i += 2)
    sum += (picture.bytes[i] | picture.bytes[i + 1] << 8) >> 5 & 63;
  return sum / test::World::kRays;
}

}  // namespace

TEST_CASE("after any edits, in any order of loading, light is what it would be from nothing") {
  CHECK(check_random_edits(1, {}, 64) > 0);
  CHECK(check_random_edits(2, {}, 40) > 100);
  CHECK(check_random_edits(3, k25F, 40) == 0);
}

TEST_CASE("light is what it would be from nothing after many more edits", "[.long]") {
  for (unsigned seed = 4; seed < 28; ++seed)
    check_random_edits(seed, seed % 3 == 0 ? k25F : Fitted{}, 24 + 8 * static_cast<int>(seed % 12));
}

TEST_CASE("among islands, whose shade needs more pages than there are, light settles soon") {
  WorldSettings islands;
  islands.dimensions[0].mode = TerrainMode::k3d;
  const auto world = std::make_unique<test::World>(test::flash_with(islands, [](auto) {}, 4 << 20));
  const test::Outlook outlook{5, {0, 90, 0}, 400};
  int steps = 0;
  for (world->follow(outlook); !world->manager.settled(); world->follow(outlook)) {
    for (int n = 0; n < 50 && world->step(); ++n) ++steps;
  }
  CHECK(steps < 200'000);
}

TEST_CASE("the light of woods, lakes and caves is right in every ring, after a flight too") {
  Builder builder(test::blank_flash(), {5, {-40, 60, 20}, 200});
  for (int n = 0; n < 3000; ++n) {
    builder.outlook.eye = {-40 + n / 40, 60 - n / 70, 20 - n / 100};
    for (int step = 0; step < 6; ++step) builder.world->step();
    builder.step();
  }
  check_all(builder, false, false);
}

TEST_CASE("a sealed room at noon has under a quarter of the brightness that it has with no roof") {
  const auto [fitted, bytes] =
      GENERATE(std::pair(Fitted{}, test::World::kUsualBytes),
               std::pair(k25F, test::World::kUsualBytes), std::pair(kTangNano, kTangNanoBytes));
  CAPTURE(fitted.effects);
  Room room(fitted, bytes);
  const auto floor = [&] {
    room.settle();
    return brightness(room.world->draw({0, 1, 0}, degrees(-80)));
  };
  const double sealed = floor();
  room.roof({});
  CHECK(sealed < floor() / 4);
  CHECK(sealed > 1);
}

TEST_CASE("slabs and doors keep light out, glass lets it in, and water and leaves dim it") {
  Room room;
  const auto sky_under = [&](const Contents& roof) {
    room.roof(roof);
    return int{room.light(Room::kMiddle).sky};
  };
  CHECK(sky_under({kAir, Custom{0, design::kSlab, 0, blocks::kPlanks}}) == 0);
  CHECK(sky_under({kAir, Custom{0, design::kUpperSlab, 0, blocks::kPlanks}}) == 0);
  CHECK(sky_under({blocks::kGlass}) == 15);
  CHECK(sky_under({blocks::kLeaves}) == 14);
  room.fill({-4, 1, -4}, {4, 2, 4}, {blocks::kWater});
  CHECK(sky_under({blocks::kWater}) == 12);

  room.fill({-4, 1, -4}, {4, 2, 4}, {});
  room.roof({blocks::kPlaster});
  room.fill({0, -2, 5}, {0, -1, 5}, {kAir, Custom{0, design::kDoor, 0, blocks::kDoor}});
  CHECK(room.light({0, -2, 4}).sky == 0);
  room.fill({0, -2, 5}, {0, -1, 5}, {kAir, Custom{0, design::kDoor, 0, blocks::kDoor | kOn}});
  CHECK(room.light({0, -2, 4}).sky == 13);
}

TEST_CASE("a lamp lights 14 blocks in its own colour, and nothing beyond a wall") {
  Room room;
  room.set({6, -2, 0}, {blocks::kPlaster});
  room.settle();
  const std::size_t bytes_with_no_lamp = room.world->loader.light().bytes_in_use();
  room.set({6, -2, 0}, {blocks::kLava});
  const auto [red, green, blue] = room.light({7, -2, 0}).lamps;
  CHECK((red == 14 && green < 10 && blue < green));
  CHECK(room.light({20, -2, 0}).lamps[0] == 1);
  CHECK(room.light({4, -2, 0}) == CellLight{0});

  room.world->look.minute = 0;
  const auto inside = [&] {
    room.settle();
    return room.world->draw({1, -1, 0}, 0, degrees(90));
  };
  const auto beside_a_lamp = inside();
  room.set({6, -2, 0}, {blocks::kPlaster});
  CHECK((beside_a_lamp == inside()));
  CHECK(room.world->loader.light().bytes_in_use() == bytes_with_no_lamp);
}

TEST_CASE("with lamps in more chunks than there is room for, those nearest to the eye shine") {
  const auto [fitted, bytes] =
      GENERATE(std::pair(Fitted{}, test::World::kUsualBytes), std::pair(kTangNano, kTangNanoBytes));
  CAPTURE(fitted.effects);
  Builder builder(test::flash_with(WorldSettings::empty_space(),
                                   [](auto put) {
                                     const auto chunk = std::make_unique<ChunkData>();
                                     chunk->cells[ChunkData::index(8, 8, 8)] = blocks::kLamp;
                                     for (int n = 0; n < 12 * 12 * 5; ++n)
                                       put(storage::Key::chunk({n % 12, n / 144, n / 12 % 12}),
                                           *chunk);
                                   }),
                  {5, {24, 40, 24}, 200}, fitted, bytes);
  const auto beside_the_lamp = [&](int chunk) {
    return int{builder.world->loader.light_at({16 * chunk + 9, 40, 16 * chunk + 8}).lamps[0]};
  };
  for (const int chunk : {1, 6, 9, 3}) {
    builder.outlook.eye = {16 * chunk + 8, 42, 16 * chunk + 8};
    builder.settle();
    CHECK(beside_the_lamp(chunk) == 14);
    CHECK(beside_the_lamp(chunk + 1) == 14);
  }
}

// The rings differ in shape too, so each is held against itself with no light.
TEST_CASE("light takes as much from woods and lakes in each ring as it does in the next") {
  const Int3 eye = GENERATE(Int3{-24, 95, 96}, Int3{-571, 62, -386});
  Builder builder(test::blank_flash(), {5, eye, 800});
  builder.settle();
  std::vector<double> shares;
  for (std::uint8_t ring = 0; ring < kStoredRings; ++ring) {
    builder.world->look = {.detail = ring};
    const double lit = brightness(builder.world->draw(eye, degrees(-55), degrees(-90)));
    builder.world->look.effects &= ~r::kEffectsLight.mask & ~r::kEffectsPlainLight.mask;
    shares.push_back(lit / brightness(builder.world->draw(eye, degrees(-55), degrees(-90))));
  }
  CAPTURE(shares);
  CHECK(shares[0] < 1);
  for (unsigned ring = 1; ring < shares.size(); ++ring)
    CHECK(std::abs(shares[ring] - shares[ring - 1]) < 0.02);
}
