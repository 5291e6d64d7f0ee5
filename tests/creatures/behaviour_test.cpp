// What animals do, on the host's copy of the game.
#include <random>
#include <set>

#include "tests/creatures/paddock.hpp"

namespace {

using namespace creatures_test;
using Mood = Creature::Mood;

std::vector<std::uint8_t> state_of(Rig& rig) {
  const auto buffer = std::make_unique<storage::PayloadBuffer>();
  const storage::Bytes bytes = rig.play().write_creatures(*buffer);
  return {bytes.begin(), bytes.end()};
}

// Hovering just over the land.
void arrive(Rig& rig, int x, int z) {
  rig.play().teleport(rig.world().arrive({{{x * kOneBlock, 4 * kOneBlock, z * kOneBlock}}, true}));
  for (rig.play().begin_finishing_job(); !rig.play().go_on();) rig.step_world();
}

FlashBytes land_with(std::uint16_t density, TerrainMode mode = TerrainMode::kBoth) {
  WorldSettings settings{.creature_density = density};
  settings.dimensions[0].mode = mode;
  return flash_with(settings);
}

// Round the origin.
void build_pen(Rig& rig, const Contents& wall, int height) {
  for (int along = -6; along <= 6; ++along) {
    for (int y = 0; y < height; ++y) {
      for (const Int3& cell :
           {Int3{along, y, -6}, Int3{along, y, 6}, Int3{-6, y, along}, Int3{6, y, along}}) {
        rig.set(cell, wall);
      }
    }
  }
}

}  // namespace

TEST_CASE("each biome of a new world has its own animal, which stands on its ground") {
  Paddock rig(blank_flash());
  const Landscape landscape(rig.world().terrain());
  std::set<std::uint8_t> breeds;
  for (int step = 0; step < 60 && breeds.size() < kBuiltInBreeds; ++step) {
    arrive(rig, 431 * step, -290 * step);
    rig.creatures().for_each_awake([&](const Creature& creature) {
      const auto [x, y, z] = creature.stance.cell;
      const Site site = landscape.at(x, z);
      const auto biome = static_cast<Biome>(creature.look.breed);
      CAPTURE(x, y, z, creature.look.breed);
      breeds.insert(creature.look.breed);
      CHECK_FALSE(rig.is_in_a_block(creature));
      CHECK(rig.get({x, y - 1, z}).cube != kAir);
      if (creature.stance.is_afloat) CHECK(biome == Biome::kLake);
      if (biome == Biome::kDesert) CHECK(site.climate > Site::kExtreme - 10);
    });
  }
  CHECK(breeds.size() == kBuiltInBreeds);
  CHECK(rig.creatures().all().size() <= Creatures::kMost);
}

TEST_CASE("the density sets how many there are, and a stored world that says nothing has none") {
  const auto count_in = [](FlashBytes flash) {
    Paddock rig(std::move(flash));
    std::size_t count = 0;
    for (int step = 0; step < 4; ++step) {
      rig.creatures().forget_wild_ones();
      arrive(rig, 500 * step, 0);
      count += rig.creatures().all().size();
    }
    return count;
  };
  const std::size_t few = count_in(land_with(25)), usual = count_in(land_with(100));
  CHECK(count_in(land_with(0)) == 0);
  CHECK(few > 0);
  CHECK(usual > 2 * few);
  CHECK(count_in(land_with(300)) > 2 * usual);
  CHECK(count_in(land_with(100, TerrainMode::k3d)) > 0);

  const std::array<std::uint8_t, 6> generator_and_seed{1, 0, kDefaultSeed};
  CHECK(count_in(flash_with(
            {}, [&](auto put) { put(storage::Key::settings(), generator_and_seed); })) == 0);
}

TEST_CASE("animals wander over real land, and never into it") {
  Paddock rig(land_with(200));
  arrive(rig, -440, -380);
  std::vector<Creature> before;
  rig.creatures().for_each_awake([&](const Creature& creature) { before.push_back(creature); });
  REQUIRE(before.size() >= 8);
  for (int tick = 0; tick < 1800; ++tick) {
    rig.hold(0);
    if (tick % 20 != 0) continue;
    for (const Creature& creature : rig.creatures().all()) {
      if (creature.ticks_to_arrive == 0) REQUIRE_FALSE(rig.is_in_a_block(creature));
    }
  }
  const auto has_moved = [&](const Creature& old) {
    return rig.animal(old.look.number - 1).stance.cell != old.stance.cell;
  };
  CHECK(std::ranges::count_if(before, has_moved) > std::ssize(before) * 3 / 4);
}

TEST_CASE("they do the same with any memory, go on alike after a save, and change nothing else") {
  Paddock rig(land_with(200)), small(land_with(200), {}, Rig::kSmallBytes), bare(land_with(0));
  for (Paddock* each : {&rig, &small, &bare}) {
    arrive(*each, -440, -380);
    each->play().owner().walker.turn(0, degrees(-50));
    each->hold(control::kForward, 60);
    each->hold(control::slot(8));
    each->hold(control::kPlace);
    each->hold(0, 400);
  }
  CHECK(state_of(rig) == state_of(small));
  CHECK(rig.play().hash() == bare.play().hash());

  rig.creatures().keep();
  Paddock reopened(rig.save());
  REQUIRE(rig.creatures().all().size() > 8);
  CHECK(state_of(reopened) == state_of(rig));
  reopened.play().resume_at(rig.play().camera());
  for (Paddock* each : {&rig, &reopened}) each->hold(0, 1);
  CHECK(reopened.animal().look.feet == rig.animal().look.feet);
  reopened.hold(0, 200);
  CHECK(reopened.creatures().all().size() == rig.creatures().all().size());
}

TEST_CASE("an animal flees a blast, and one that is far off does not") {
  Paddock rig;
  rig.release_calm({0, 0, -12});
  rig.release_calm({38, 0, 38});
  rig.stand(0.5, 0, 0.5, 0, -45);
  rig.hold(control::slot(8));
  rig.hold(control::kPlace);
  CHECK(rig.animal(0).mood == Mood::kFleeing);
  CHECK(rig.animal(1).mood == Mood::kCalm);
  rig.hold(0, 120);
  CHECK(rig.animal(0).stance.cell.z < -26);
  rig.hold(0, 300);
  CHECK(rig.animal(0).mood == Mood::kCalm);
}

TEST_CASE("an animal follows the player who feeds it, unless a wall hides it") {
  Paddock rig;
  rig.release_calm({0, 0, -7});
  rig.stand(0.5, 0, 0.5, 0, -20);
  rig.fill({-3, 0, -3}, {3, 4, -3}, blocks::kStone);
  rig.hold(control::kUse);
  rig.hold(0);
  CHECK(rig.animal().mood == Mood::kCalm);
  rig.fill({-3, 0, -3}, {3, 4, -3}, kAir);
  rig.hold(control::kUse);
  REQUIRE(rig.animal().mood == Mood::kFollowing);
  rig.hold(control::kBack, 200);
  CHECK(rig.feet().z > 25);
  CHECK(rig.wait_for_it(4));
  rig.hold(0, 60 * 60);
  CHECK(rig.animal().mood == Mood::kCalm);
}

TEST_CASE("it finds its way up steps, but up no cliff") {
  Paddock rig;
  rig.fill({-3, 0, -3}, {3, 6, 3}, blocks::kStone);
  rig.stand(0.5, 7, 0.5);
  rig.release({0, 0, -15});
  rig.hold(0, 300);
  CHECK(rig.animal().stance.cell.y == 0);

  // On the far side: cubes, then a stair and a slab.
  for (int step = 0; step < 5; ++step)
    rig.fill({0, 0, 4 + step}, {0, 5 - step, 4 + step}, blocks::kPlanks);
  rig.set({0, 0, 9}, {kAir, Custom{0, design::kStairs, 0, blocks::kPlanks}});
  rig.set({0, 0, 10}, {kAir, Custom{0, design::kSlab, 0, blocks::kPlanks}});
  rig.hold(0, 1200);
  CHECK(rig.animal().stance.cell.y >= 3);
  CHECK(rig.gap() <= 5);
}

TEST_CASE("it passes a door only while that is open") {
  Paddock rig;
  build_pen(rig, {blocks::kStone}, 4);
  for (int y = 0; y < 4; ++y)
    rig.set({6, y, 0}, {kAir, Custom{0, design::kDoor, 1, blocks::kDoor}});
  rig.stand(0.5, 0, 0.5);
  rig.release({-14, 0, 0});
  CHECK_FALSE(rig.wait_for_it(10));
  for (int y = 0; y < 4; ++y) {
    rig.change({6, y, 0}, {kAir, Custom{0, design::kDoor, 1, blocks::kDoor | kOn}}, Cause::kQuiet);
  }
  CHECK(rig.wait_for_it(20));
}

TEST_CASE("a fence that a player could step over keeps it in") {
  Paddock rig;
  build_pen(rig, {kAir, Custom{0, design::kFence, 0, blocks::kPlanks}}, 1);
  rig.stand(20.5, 0, 0.5);
  rig.release({0, 0, 0});
  for (int tick = 0; tick < 90 * 60; ++tick) {
    rig.hold(0);
    if (!is_within(rig.animal().stance.cell, 5)) FAIL("it has got out");
  }
  CHECK(rig.animal().stance.cell.y == 0);
}

TEST_CASE("it goes round a wall that is built across its way") {
  Paddock rig;
  rig.stand(0.5, 0, 0.5);
  rig.release({0, 0, -25});
  rig.hold(0, 40);
  const int z = rig.animal().stance.cell.z + 3;
  REQUIRE(z < -10);
  for (int x = -8; x <= 8; ++x) {
    for (int y = 0; y < 3; ++y) rig.change({x, y, z}, {blocks::kBrick});
  }
  CHECK(rig.wait_for_it(15));
}

TEST_CASE("it swims a river, keeps out of lava, and a duck keeps to its pond") {
  Paddock rig;
  const Block liquid = GENERATE(as<Block>{}, blocks::kWater, blocks::kLava);
  rig.fill({-40, -4, -12}, {40, -4, -8}, blocks::kStone);
  rig.fill({-40, -3, -12}, {40, -1, -8}, liquid);
  rig.stand(0.5, 0, 0.5);
  rig.release({0, 0, -20});
  rig.release_calm({9, -1, -10}, kDuck);
  bool has_swum = false;
  for (int tick = 0; tick < 900; ++tick) {
    rig.hold(0);
    has_swum = has_swum || rig.animal().look.motion == Character::Motion::kSwimming;
  }
  CHECK(has_swum == (liquid == blocks::kWater));
  CHECK((rig.gap() <= 5) == (liquid == blocks::kWater));
  if (liquid == blocks::kWater) CHECK(rig.animal(1).stance.is_afloat);
}

TEST_CASE("it falls when its floor is dug, and climbs out of what is put on it") {
  Paddock rig;
  rig.fill({9, 0, 9}, {9, 4, 9}, blocks::kStone);
  rig.stand(0.5, 0, 0.5);
  rig.release_calm({9, 5, 9});
  rig.hold(0, 30);
  for (int y = 4; y >= 2; --y) rig.change({9, y, 9}, {});
  rig.hold(0, 30);
  CHECK(rig.animal().stance.cell == Int3{9, 2, 9});
  for (int y = 2; y <= 6; ++y) rig.change({9, y, 9}, {blocks::kBrick});
  rig.hold(0, 30);
  CHECK(rig.animal().stance.cell == Int3{9, 7, 9});
}

TEST_CASE("a tame animal is never forgotten, however many others are met") {
  Paddock rig(land_with(1000));
  arrive(rig, 0, 0);
  rig.release_calm(rig.play().camera().block());
  const std::uint16_t number = rig.creatures().all().back().look.number;
  for (int step = 1; step < 6; ++step) arrive(rig, 400 * step, 0);
  const auto all = rig.creatures().all();
  CHECK(all.back().look.number > 2 * Creatures::kMost);
  CHECK(std::ranges::count(all, number, [](const Creature& one) { return one.look.number; }) == 1);
}

TEST_CASE("a damaged record of the animals is left out, or does no harm") {
  Paddock source(land_with(200));
  arrive(source, -440, -380);
  source.hold(0, 200);
  std::mt19937 rng(1);
  int accepted = 0;
  constexpr int kTrials = 40;
  for (int trial = 0; trial < kTrials; ++trial) {
    std::vector<std::uint8_t> forgery = state_of(source);
    for (auto faults = 1 + rng() % 4; faults > 0; --faults) forgery[rng() % forgery.size()] = rng();
    Paddock rig(flash_with({}, [&](auto put) { put(storage::Key::creatures(), forgery); }), {},
                Rig::kSmallBytes);
    accepted += rig.creatures().all().empty() ? 0 : 1;
    rig.play().resume_at(source.play().camera());
    rig.hold(0, 60);
  }
  CHECK(accepted > 0);
  CHECK(accepted < kTrials);
}
