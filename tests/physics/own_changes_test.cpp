// The world's own changes: planes, lazy saves, and the wear of the flash.
#include <random>

#include "engine/world/save_schedule.hpp"
#include "tests/physics/trial_system.hpp"
#include "tests/support/catch.hpp"

namespace test {
namespace {

constexpr Int3 kNear{0, 100, 0};

FlashBytes space_in(std::size_t flash_bytes) {
  return flash_with(WorldSettings::empty_space(), [](auto) {}, flash_bytes);
}

// A tick with the saves that the game would ask for, each of which is seen through.
bool tick_with_saves(Trial& trial, SaveSchedule& schedule) {
  trial.rig.hold(0);
  engine::World& world = trial.rig.world();
  const std::optional<Saver::Scope> scope = schedule.tick(false);
  if (!scope) return false;
  Camera moved = trial.rig.play().camera();
  moved.yaw = static_cast<Angle>(trial.rig.play().ticks());
  world.set_player(moved);
  world.save(*scope);
  schedule.note_save();
  while (world.saver().busy()) trial.rig.step_world();
  return scope == Saver::Scope::kEverything;
}

}  // namespace

TEST_CASE("a chunk has a page of a plane only once it needs one") {
  Trial trial;
  const Planes& planes = trial.rig.world().planes();
  const Plane plane = GENERATE(true, false) ? trial.system.level : trial.system.glow;
  CHECK(trial.value(plane, kNear) == 0);
  CHECK(trial.set(plane, kNear, 0));
  trial.put(kNear, {blocks::kRed});
  CHECK(planes.pages_in_use() == 0);
  CHECK(trial.set(plane, kNear, 9));
  CHECK(trial.set(plane, kNear + kUp, 200));
  CHECK(planes.pages_in_use() == 1);
  CHECK(trial.value(plane, kNear) == 9);
  CHECK(trial.value(plane, kNear + kUp) == 200);
}

TEST_CASE("a derived plane is never saved, and is no part of the hash") {
  Trial trial;
  const FlashBytes flash = trial.rig.save();
  const std::uint32_t hash = trial.rig.play().hash();
  for (int n = 0; n < 300; ++n) REQUIRE(trial.set(trial.system.glow, {16 * n, 0, 0}, 1));
  CHECK(trial.rig.play().hash() == hash);
  CHECK((trial.rig.save() == flash));
  CHECK(trial.value(trial.system.glow, {16 * 299, 0, 0}) == 1);
  CHECK(trial.value(trial.system.glow, {}) == 0);
}

TEST_CASE("a saved plane comes back, over more chunks than can be open, and stores no blocks") {
  Trial trial;
  const auto cell = [](int n) { return Int3{16 * n + n % 16, -n, 3}; };
  for (int n = 1; n < 200; ++n) REQUIRE(trial.set(trial.system.level, cell(n), n));
  trial.set(trial.system.level, cell(7), 0);
  Trial again(trial.rig.save());
  for (int n = 1; n < 200; ++n) {
    for (Trial* each : {&trial, &again}) {
      REQUIRE(each->value(each->system.level, cell(n)) == (n == 7 ? 0 : n));
    }
  }
  CHECK(again.rig.world().touched_above(ChunkAddress::holding(cell(9), 0)) == 0);
  CHECK(again.rig.world().edits() == 0);
}

TEST_CASE("a small SDRAM holds many changed chunks, with any number of custom blocks in them") {
  Rig rig(flash_with(WorldSettings::empty_space()), {}, Rig::kSmallBytes);
  for (int n = 0; n < 12; ++n)
    rig.change({n % 4 * 16, 0, n / 4 * 16}, {blocks::kRed}, Cause::kQuiet);
  CHECK(rig.world().store().saves() == 0);

  // Some come to need more room than a narrow chunk has, and some do not.
  std::mt19937 rng(1);
  std::map<std::array<int, 3>, Contents> expected;
  for (int visit = 0; visit < 150; ++visit) {
    const auto chunk = static_cast<int>(std::min(rng() % 32, rng() % 32));
    for (int n = 0; n < 70; ++n) {
      const Int3 at = Int3{chunk % 2, chunk / 2 % 2, chunk / 4} * 16 + nth_cell(rng());
      const Custom slab{0, design::kSlab, 0, static_cast<Block>(blocks::kStone + n % 9)};
      rig.change(at, expected[{at.x, at.y, at.z}] = {kAir, slab}, Cause::kQuiet);
    }
  }
  Rig again(rig.save(), {}, Rig::kSmallBytes);
  for (const auto& [at, contents] : expected) {
    if (rig.get({at[0], at[1], at[2]}) != contents ||
        again.get({at[0], at[1], at[2]}) != contents) {
      FAIL("the block at " << at[0] << "," << at[1] << "," << at[2]);
    }
  }
  CHECK(rig.attempt([](Grid& grid) {
    unsigned fewest = UINT_MAX;
    for (int n = 0; n < OpenChunks::kChunksForLooking; ++n) {
      fewest = std::min(fewest, grid.chunk_of(Int3{n % 2, n / 2 % 2, n / 4} * 16).custom_count);
    }
    return fewest;
  }) > OpenChunks::kNarrowCustoms);
}

TEST_CASE("changes that belong together are all made, or none") {
  Trial trial;
  const std::array<BlockChange, 2> pair{{{kNear, {blocks::kRed}}, {{-15, 100, 0}, {blocks::kRed}}}};
  trial.rig.get(kNear);
  Simulation& simulation = trial.system.simulation;
  CHECK_FALSE(simulation.change({pair}, Cause::kWorld));
  CHECK(simulation.grid.stalled());
  CHECK(trial.rig.type_at(kNear) == kAir);
  CHECK(trial.system.heard.empty());
  CHECK(trial.rig.attempt([&](Grid&) { return simulation.change({pair}, Cause::kWorld); }));
  REQUIRE(trial.system.heard.size() == 2);
  CHECK(trial.system.heard[1].before == Contents{});
  CHECK(trial.system.heard[1].after == Contents{blocks::kRed});

  const std::array<BlockChange, 2> apart{{{kNear, {}}, {{16, 100, 0}, {blocks::kRed}}}};
  CHECK_FALSE(trial.rig.attempt([&](Grid&) { return simulation.change({apart}, Cause::kWorld); }));
  CHECK(trial.rig.type_at(kNear) == blocks::kRed);
}

// Each change moves a block and its level to an empty cell, so any one moment has them all.
TEST_CASE("a save has the world as it was at one moment, though that changes all the while") {
  const int blocks = GENERATE(200, 60'000);  // the second is too much to copy at once
  const Int3 box{64, 32, 64};
  Trial trial(space_in(4 << 20));
  std::mt19937 rng(1);
  const auto anywhere = [&] {
    const auto roll = [&](int side) { return static_cast<int>(rng() % side); };
    return Int3{roll(box.x), roll(box.y), roll(box.z)};
  };
  std::vector<Int3> cells;
  const auto level_of = [](std::size_t n) { return static_cast<std::uint8_t>(1 + n % 255); };
  const auto move = [&](std::size_t n) {
    const Int3 from = n < cells.size() ? cells[n] : anywhere();
    const Int3 to = from + (anywhere() & 15) - Int3{8, 8, 8};
    const bool is_in_box = (to & 63) == to && to.y < box.y;
    if (!is_in_box || trial.rig.get(to) != Contents{}) return;
    if (n == cells.size() && trial.rig.get(from) != Contents{}) return;
    const auto type = static_cast<Block>(blocks::kStone + n % 30);
    const Contents contents =
        n % 50 == 0 ? Contents{kAir, Custom{0, design::kSlab, 0, type}} : Contents{type};
    const std::array<BlockChange, 2> both{{{from, {}}, {to, contents}}};
    const std::array<PlaneChange, 2> levels{
        {{from, trial.system.level, 0}, {to, trial.system.level, level_of(n)}}};
    REQUIRE(trial.rig.attempt(
        [&](Grid&) { return trial.system.simulation.change({both, levels}, Cause::kWorld); }));
    (n < cells.size() ? cells[n] : cells.emplace_back()) = to;
  };
  while (std::ssize(cells) < blocks) move(cells.size());
  trial.system.heard = {};

  engine::World& world = trial.rig.world();
  REQUIRE(world.store().saves() == 0);
  world.save();
  while (!world.saver().needs_chunks()) trial.rig.step_world();
  const std::vector<Int3> at_the_moment = cells;
  const int stalls = trial.rig.attempts_stalled;
  for (; world.saver().busy(); trial.rig.step_world()) move(rng() % cells.size());
  CHECK(cells != at_the_moment);
  CHECK(trial.rig.attempts_stalled == stalls);
  CHECK((world.store().journal().directory().bytes() > engine::World::kMostBytesCopied) ==
        (blocks > 200));

  Trial again(trial.rig.flash());
  int found = 0;
  for (const auto& [type, count] : again.rig.census({}, box)) found += count;
  CHECK(found == blocks);
  Builder& shown = again.rig.builder();
  shown.outlook = {0, {32, 16, 32}, 800};
  shown.settle();
  for (std::size_t n = 0; n < at_the_moment.size(); ++n) {
    const Int3& cell = at_the_moment[n];
    if (again.rig.get(cell) == Contents{} || again.value(again.system.level, cell) != level_of(n) ||
        shown.shown(cell, 1) == kAir || shown.shown(cell, 3) == kAir) {
      FAIL("the block at " << cell.x << "," << cell.y << "," << cell.z);
    }
  }
}

TEST_CASE("the world's own changes wait half a minute for their save, unless an edit takes them") {
  Trial trial;
  engine::World& world = trial.rig.world();
  trial.rig.save();
  SaveSchedule schedule(world);
  const auto stored = [&] { return Trial(trial.rig.flash()).rig.type_at(kNear); };
  trial.put(kNear, {blocks::kRed});
  CHECK(world.edits() == 0);
  CHECK(world.saver().state() == storage::SaveState::kSaved);
  for (unsigned tick = 1; tick < 30 * kTicksPerSecond; ++tick) tick_with_saves(trial, schedule);
  CHECK(stored() == kAir);
  tick_with_saves(trial, schedule);
  CHECK(stored() == blocks::kRed);

  trial.put(kNear, {blocks::kBlue});
  trial.rig.set({500, 0, 0}, {blocks::kGold});
  for (unsigned tick = 0; tick < kTicksPerSecond / 2; ++tick) tick_with_saves(trial, schedule);
  CHECK(stored() == blocks::kBlue);
}

TEST_CASE("they reach the coarse rings when the finest has moved off them, saved or not") {
  Trial trial;
  Builder& builder = trial.rig.builder();
  builder.outlook = {0, kNear, 800};
  trial.put(kNear, {blocks::kRed});
  builder.settle();
  CHECK(builder.shown(kNear) == blocks::kRed);
  CHECK(builder.shown(kNear, 1) == kAir);
  builder.outlook.eye.x += 150;
  for (int frame = 0; frame < 20; ++frame) builder.settle();
  for (int ring = 1; ring < kStoredRings; ++ring) CHECK(builder.shown(kNear, ring) == blocks::kRed);
  CHECK(builder.manager.store().saves() == 0);
}

// The smallest journal of an empty world and the largest, and a chunk that is hard to compress.
TEST_CASE("a cell that flips for ever wears no sector out in ten years") {
  using storage::Flash;
  const std::size_t sectors = GENERATE(78, 3326);
  Trial trial(space_in((sectors + storage::Root::kSectors) * Flash::kSectorBytes));
  engine::World& world = trial.rig.world();
  REQUIRE(world.store().layout().journal_sectors() == sectors);
  std::mt19937 rng(1);
  for (int n = 0; n < ChunkData::kCells; ++n) {
    trial.rig.set(Int3{0, 96, 0} + nth_cell(n), {static_cast<Block>(blocks::kStone + rng() % 20)});
  }
  trial.rig.save();
  trial.system.act = [&](const Update& update) {
    const bool is_on = trial.system.simulation.grid.value(trial.system.level, update.cell) != 0;
    const BlockChange block{update.cell, {is_on ? blocks::kCoal : blocks::kLamp}};
    const PlaneChange level{update.cell, trial.system.level, !is_on};
    trial.system.simulation.change({{&block, 1}, {&level, 1}}, Cause::kWorld);
    trial.updates.schedule_once(trial.system.near, update, 1);
  };
  trial.updates.schedule(trial.system.near, {kNear});

  constexpr unsigned kHours = 4;
  SaveSchedule schedule(world);
  const std::uint32_t first_sector = world.store().journal().log().head().sequence;
  int lazy_saves = 0;
  for (unsigned tick = 0; tick < kHours * 3600 * kTicksPerSecond; ++tick) {
    lazy_saves += tick_with_saves(trial, schedule) ? 1 : 0;
    trial.system.done.clear();
    trial.system.heard.clear();
  }
  const std::uint32_t erases = world.store().journal().log().head().sequence - first_sector;
  const double of_each_in_ten_years = 1.0 * erases / sectors * (10 * 365.25 * 24 / kHours);
  CAPTURE(sectors, lazy_saves, erases, of_each_in_ten_years);
  CHECK(world.own_changes() >= 2 * kHours * 3600 * kTicksPerSecond - 2);
  CHECK(lazy_saves > 60);
  CHECK(erases > 60);
  CHECK(of_each_in_ten_years < 51'000);
}

}  // namespace test
