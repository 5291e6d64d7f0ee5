// The hands, portals, the state's hash and the state's record.
#include <random>
#include <set>

#include "tests/physics/rig.hpp"
#include "tests/support/catch.hpp"

namespace test {
namespace {

using namespace control;

// Twenty seconds of everything at random. `meddle` is called between ticks.
std::uint32_t hash_of_random_play(Rig& rig, unsigned seed, const std::function<void()>& meddle) {
  rig.fill({-8, 0, -8}, {8, 3, 8}, blocks::kEarth);
  rig.play().owner().bar.items[7] = {};  // no portal
  rig.stand(0.5, 4, 0.5, 0, -40);
  std::mt19937 rng(seed);
  std::size_t most_bodies = 0;
  for (int spell = 0; spell < 60; ++spell) {
    // NOLINTNEXTLINE(misc-redundant-expression): two throws, for a quarter of the bits
    const Controls controls = (rng() & rng() & (kLookUp - 1) & ~kFast) |
                              (rng() % 3 == 0 ? kDig : kPlace) |
                              slot(static_cast<int>(rng() % kSlots));
    for (int tick = 0; tick < 20; ++tick) {
      rig.hold(controls);
      meddle();
      most_bodies = std::max(most_bodies, rig.bodies().size());
    }
  }
  CHECK(most_bodies > 20);
  return rig.play().hash();
}

}  // namespace

TEST_CASE("hands dig and place through water, and repeat four times a second") {
  Rig rig;
  rig.fill({-1, 0, -6}, {1, 2, -1}, blocks::kCobble);
  rig.set({0, 3, -3}, {blocks::kWater});
  rig.set({0, 3, -4}, {blocks::kWater, Custom{0, design::kReeds, 0, blocks::kLeaves}});
  rig.set({0, 3, -5}, {blocks::kStone});
  rig.set({0, 3, -18}, {blocks::kStone});
  rig.stand(0.5, 0, 0.5);
  const auto hold = [&](Controls controls, int ticks) {
    rig.hold(controls, ticks);
    std::string seen;
    for (int z = 0; z >= -5; --z) {
      const auto [cube, custom] = rig.get({0, 3, z});
      const char initial = built_in_name(has_flowed(cube) ? kAir : cube)[0];
      seen += custom ? 'c' : cube == (blocks::kBrick | kBuilt) ? 'B' : initial;
    }
    return seen;
  };
  CHECK(hold(kDig, 15) == "aaawws");
  CHECK(hold(kPlace, 16) == "aaaBBs");
  CHECK(hold(kPlace, 60) == "aBBBBs");
  CHECK(hold(kDig, 120) == "aaaaaa");
  CHECK(rig.type_at({0, 3, -18}) == blocks::kStone);
}

TEST_CASE("nothing is placed where the player stands, and a custom block in any of four turns") {
  Rig rig;
  rig.stand(0.5, 0, 0.5, 0, -90);
  rig.hold(kPlace);
  CHECK(rig.get({}) == Contents{});
  rig.hold(slot(4));
  rig.hold(kNext);
  for (std::uint8_t turn = 0; turn < 4; ++turn) {
    rig.use(kPlace, {2 * turn, -1, 5}, kUp);
    CHECK(rig.get({2 * turn, 0, 5}).custom ==
          Custom{0, design::kStairs, turn, blocks::kPlanks | kBuilt});
    rig.hold(kRotate);
  }
}

TEST_CASE("a dug block bursts into its own colours, which bounce, fade and go") {
  Rig rig;
  Design flag;
  std::fill_n(flag.cells.begin(), 64, blocks::kBlue);
  std::fill_n(flag.cells.begin() + 64, 64, blocks::kRed);
  rig.set({}, {kAir, Custom{0, rig.world().add(flag).value(), 0, blocks::kBlue}});
  rig.use(kDig, {});
  const Crumbs& crumbs = rig.play().systems().crumbs;
  std::set<std::uint32_t> colours;
  for (const Crumb& crumb : crumbs.all()) colours.insert(crumb.colour);
  CHECK(colours == std::set{built_in_type(blocks::kBlue).top, built_in_type(blocks::kRed).top});

  int bounces = 0, most_faded = 0;
  for (int speed = 0; !crumbs.all().empty(); rig.hold(0)) {
    const Crumb& first = crumbs.all().front();
    bounces += std::exchange(speed, first.velocity.y) < 0 && first.velocity.y > 0 ? 1 : 0;
    most_faded = first.faded();
    REQUIRE(first.place.cell().y >= 0);
  }
  CHECK(bounces > 0);
  CHECK(most_faded == 15);
}

TEST_CASE("the hash is the same whatever streams and saves meanwhile, and anywhere in the world") {
  const unsigned seed = GENERATE(1U, 2U);
  Rig plain, busy, far(Int3{1'000'000'000, -70'001, -999'999'993}), other;
  const std::uint32_t hash = hash_of_random_play(plain, seed, [] {});
  std::mt19937 rng(9);
  const auto meddle = [&] {
    if (rng() % 16 == 0) busy.world().save();
    if (rng() % 4 == 0) busy.builder().get(Int3{static_cast<int>(rng() % 9999), 0, 0});  // evicts
    for (auto steps = rng() % 8; steps > 0; --steps) busy.step_world();
  };
  CHECK(hash_of_random_play(busy, seed, meddle) == hash);
  CHECK(hash_of_random_play(far, seed, [] {}) == hash);
  CHECK(hash_of_random_play(other, seed + 2, [] {}) != hash);
}

TEST_CASE("a portal leads to a dimension with its own terrain and edits, and back") {
  WorldSettings settings = WorldSettings::empty_space();
  settings.dimensions[1] = {.mode = TerrainMode::k2d, .water_level = 0, .tree_density = 0};
  Rig rig(flash_with(settings));
  rig.fill({390, -1, -810}, {410, -1, -790}, blocks::kCobble);
  rig.use(kPlace | slot(7), {400, -1, -803}, kUp);
  rig.stand(400.5, 0, -799.5);
  for (int tick = 0; tick < 60 && rig.world().dimension() == 0; ++tick) rig.hold(kForward);
  REQUIRE(rig.world().dimension() == 1);
  const int ground = Probe({settings, 1}).surface(100, -201);
  CHECK(rig.feet() == Vector<double>{100.5, 1.0 * ground, -200.5});
  CHECK(rig.type_at({100, ground, -201}) == blocks::kPortal);
  CHECK(rig.type_at({400, -1, -800}) != blocks::kCobble);
  rig.set({400, 500, -800}, {blocks::kGold});
  rig.hold(0, 30);

  Rig again(rig.save());
  REQUIRE(again.world().dimension() == 1);
  CHECK(again.type_at({400, 500, -800}) == blocks::kGold);
  again.stand(100.5, ground + 3, -200.5);
  again.hold(kJump);
  again.hold(0, 60);
  CHECK(again.world().dimension() == 0);
  CHECK(again.feet() == Vector<double>{400.5, 0, -802.5});
  CHECK(again.type_at({400, 500, -800}) == kAir);
}

TEST_CASE("new types and designs, the bar and the gait are saved with the world") {
  Rig rig;
  const BlockType mix = blend({{{Material::kBrick, 2}, {Material::kLeaves, 1}}});
  Design design;
  design.cells[9] = rig.world().add(mix).value();
  for (int count = 0; count < kMostDesigns - kFirstOwnDesign; ++count)
    REQUIRE(rig.world().add(design));
  CHECK_FALSE(rig.world().add(design));
  rig.save();
  rig.play().owner().bar.items[2] = {Item::Form::kCustom, kFirstOwnType, 255};
  rig.hold(kFly | kRotate | kPrevious);

  Builder again(rig.save(), {});
  const auto play = std::make_unique<Play>(again.manager);
  CHECK(again.manager.catalogue().types[kFirstOwnType] == mix);
  CHECK(again.manager.catalogue().types.design(255) == design);
  CHECK(play->owner().bar == rig.play().owner().bar);
  CHECK(play->owner().walker.gait == Gait::kFly);
}

TEST_CASE("a preview shows another terrain and changes nothing; a new world replaces all") {
  Rig rig;
  rig.set({0, 0, 0}, {blocks::kGold});
  WorldSettings settings{.seed = 77};
  const Block rock = Probe({settings, 0}).block({0, 0, 0});
  const auto shown = [](Rig& in) {
    in.builder().outlook.view = 16;
    in.builder().settle();
    return in.builder().shown({0, 0, 0});
  };
  rig.world().preview(Terrain(settings, 0));
  CHECK(shown(rig) == rock);
  rig.world().preview(std::nullopt);
  CHECK(shown(rig) == blocks::kGold);

  rig.world().add(Design{});
  rig.save();
  REQUIRE(rig.world().start_anew(settings));
  Rig again(rig.save());
  CHECK(again.world().catalogue().settings == settings);
  CHECK(again.world().catalogue().types.own_designs().empty());
  CHECK(shown(again) == rock);
}

TEST_CASE("a damaged record of the game is either refused or safe to play") {
  Rig source;
  source.fill({-3, 0, -3}, {3, 1, 3}, blocks::kEarth);
  source.use(kPlace | slot(8), {0, 1, 0}, kUp);
  const auto buffer = std::make_unique<storage::PayloadBuffer>();
  const storage::Bytes sound = source.play().write(*buffer);

  struct Forgery final : GameState {
    storage::Bytes write(storage::Buffer) override { return bytes; }
    storage::Bytes write_simulation(storage::Buffer) override { return {}; }
    std::uint32_t revision() const override { return count; }
    storage::Bytes write_creatures(storage::Buffer) override { return {}; }
    std::uint32_t creatures_revision() const override { return 0; }
    std::vector<std::uint8_t> bytes;
    std::uint32_t count = 0;
  } forgery;
  Rig rig;
  rig.world().keep(forgery);
  std::mt19937 rng(1);
  int accepted = 0;
  constexpr int kTrials = 300;
  for (int trial = 0; trial < kTrials; ++trial) {
    forgery.bytes.assign(sound.begin(), sound.end() - (trial % 8 == 0 ? rng() % sound.size() : 0));
    for (auto faults = rng() % 4; faults > 0; --faults) {
      forgery.bytes[rng() % (trial % 2 == 0 ? forgery.bytes.size()
                                            : std::min<std::size_t>(99, forgery.bytes.size()))] =
          rng();
    }
    ++forgery.count;
    rig.save();
    rig.play().restart();
    accepted += rig.bodies().empty() ? 0 : 1;
    rig.hold(kPlace, 3);
    REQUIRE(rig.play().owner().bar.valid_with(rig.world().catalogue().types));
    REQUIRE(std::ranges::all_of(rig.bodies(), &Body::valid));
  }
  CHECK(accepted > kTrials / 4);
  CHECK(accepted < kTrials * 3 / 4);
}

}  // namespace test
