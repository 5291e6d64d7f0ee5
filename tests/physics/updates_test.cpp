// The queue of block updates, the table of entities, and ticks that never wait.
#include <random>

#include "engine/play/saved_blocks.hpp"
#include "tests/physics/trial_system.hpp"
#include "tests/support/catch.hpp"

namespace test {
namespace {

using namespace control;

constexpr Int3 kNear{0, 100, 0};

std::vector<int> take_details(TrialSystem& system) {
  std::vector<int> details;
  for (const Update& update : std::exchange(system.done, {})) details.push_back(update.detail);
  return details;
}

// A level spreads from a spring to the cells round it, and each cell that it reaches turns blue.
void make_spreading(TrialSystem& system) {
  system.act = [&system](const Update& update) {
    Simulation& simulation = system.simulation;
    if (simulation.grid.value(system.level, update.cell) >= update.detail) return;
    const BlockChange block{update.cell, {blocks::kBlue}};
    const PlaneChange level{update.cell, system.level, static_cast<std::uint8_t>(update.detail)};
    if (!simulation.change({{&block, 1}, {&level, 1}}, Cause::kWorld)) return;
    for (const Int3& face : kFaces) {
      const auto less = static_cast<std::uint16_t>(update.detail - 1);
      if (face.y == 0) simulation.updates.schedule_once(system.near, {update.cell + face, less}, 2);
    }
  };
}

// The game's state with one gap to check, and one block to come loose.
struct Release1 {
  SavedBlocks head;
  std::uint16_t checks = 1;
  std::array<std::int32_t, 4> cell_and_impact{0, 0, 0, 0};
  bool gap = true;
  std::uint16_t loose = 1;
  std::array<std::int32_t, 3> loose_cell{5, 7, 5};

  void fields(auto&& visit) { visit(head, checks, cell_and_impact, gap, loose, loose_cell); }
};

}  // namespace

TEST_CASE("updates run when they fall due, in the order of their scheduling") {
  Trial trial;
  const std::vector<std::uint16_t> delays{3, 1, 64, 3, 65, 1, 1000};
  for (std::size_t n = 0; n < delays.size(); ++n) {
    trial.updates.schedule(trial.system.near, {kNear, static_cast<std::uint16_t>(n)}, delays[n]);
  }
  std::map<int, std::vector<int>> by_tick;
  for (int tick = 1; tick <= 1100; ++tick) {
    trial.rig.hold(0);
    if (!trial.system.done.empty()) by_tick[tick] = take_details(trial.system);
  }
  CHECK(by_tick == std::map<int, std::vector<int>>{
                       {1, {1, 5}}, {3, {0, 3}}, {64, {2}}, {65, {4}}, {1000, {6}}});
  CHECK(trial.updates.size() == 0);
}

TEST_CASE("a tick runs no more than its budget, the kinds share it, and the rest come next") {
  constexpr int kBudget = UpdateQueue::kBudget;
  Trial trial;
  trial.rig.hold(0, kTicksPerSecond);  // for the rounds to end
  for (std::uint16_t n = 0; n < 2 * kBudget; ++n)
    trial.updates.schedule(trial.system.near, {kNear, n});
  for (int n = 0; n < 10; ++n) trial.updates.schedule(trial.system.anywhere, {kNear, 9999});
  trial.rig.hold(0);
  CHECK(trial.rig.stalls == 3);  // its pauses
  const std::vector<int> first = take_details(trial.system);
  CHECK(first.size() == kBudget);
  CHECK(std::ranges::count(first, 9999) == 10);
  trial.rig.hold(0);
  CHECK(take_details(trial.system).front() == kBudget - 10);

  // Nor does one that schedules itself at once hold a tick up.
  trial.system.act = [&](const Update& update) {
    trial.updates.schedule_once(trial.system.near, update);
  };
  trial.rig.hold(0);
  CHECK(trial.system.done.size() == kBudget);
  CHECK(trial.updates.size() == 10);
}

TEST_CASE(
    "an update is scheduled once if that is asked, and a full queue keeps room for a collapse") {
  Trial trial;
  for (int n = 0; n < 3; ++n) trial.updates.schedule_once(trial.system.near, {kNear}, 500);
  CHECK(trial.updates.size() == 1);
  int x = 1;
  while (trial.updates.schedule_once(trial.system.near, {{x, 0, 0}}, 500)) ++x;
  CHECK(x == UpdateQueue::kCapacity - UpdateQueue::kPlacesKept);

  trial.rig.fill({-9, -1, -9}, {9, -1, 9}, blocks::kCobble);
  trial.rig.fill({0, 0, 0}, {0, 5, 0}, blocks::kGold);
  trial.rig.use(kDig, {0, 0, 0});
  trial.rig.run_until_calm();
  CHECK(trial.rig.census({0, 0, 0}, {0, 4, 0}).at(blocks::kGold) == 5);
}

TEST_CASE("an update sleeps until any of the players is near it") {
  Trial trial;
  const Int3 far{1000, 100, 0};
  trial.updates.schedule(trial.system.near, {far, 1});
  trial.updates.schedule(trial.system.anywhere, {far, 2});
  trial.rig.hold(0, 200);
  CHECK(take_details(trial.system) == std::vector{2});
  const int gap = GENERATE(80, 81);
  REQUIRE(trial.rig.play().join({{(far.x - gap) * kOneBlock, far.y * kOneBlock, 0}}));
  trial.rig.hold(0, kTicksPerSecond);
  CHECK(trial.system.done.size() == (gap == 80 ? 1 : 0));
}

TEST_CASE("updates and a system's own state are saved, and go on as if nothing had happened") {
  Trial unbroken, first;
  for (Trial* trial : {&unbroken, &first}) {
    make_spreading(trial->system);
    trial->updates.schedule(trial->system.near, {kNear, 20});
    trial->system.memory = 77;
    trial->rig.hold(0, 15);
    trial->system.done.clear();
  }
  Trial second(first.rig.save());
  make_spreading(second.system);
  CHECK(second.system.memory == 77);
  for (Trial* trial : {&unbroken, &second}) trial->rig.hold(0, 60);
  CHECK(unbroken.system.done.size() > 500);
  CHECK(second.system.done == unbroken.system.done);
  CHECK(second.value(second.system.level, kNear + Int3{-12, 0, 7}) == 1);

  // With nothing left to keep, the record goes.
  second.system.memory = 0;
  CHECK(Trial(second.rig.save()).updates.size() == 0);
}

TEST_CASE("a system gives the same hash whatever streams and saves meanwhile, and anywhere") {
  const auto hash_at = [](const Int3& origin, bool meddles) {
    Trial trial(flash_with(WorldSettings::empty_space()), origin);
    make_spreading(trial.system);
    trial.updates.schedule(trial.system.near, {origin + kNear, 30});
    std::mt19937 rng(1);
    const auto meddle = [&] {
      if (meddles && rng() % 16 == 0) trial.rig.world().save();
      for (auto steps = meddles ? rng() % 60 : 0; steps > 0; --steps) trial.rig.step_world();
    };
    trial.rig.at_each_stall = meddle;
    for (int tick = 0; tick < 50; ++tick, meddle()) {
      trial.rig.hold(0);
      if (meddles && tick % 10 == 0) trial.rig.close_chunks();
    }
    CHECK(trial.updates.size() > 100);
    return trial.rig.play().hash();
  };
  const std::uint32_t hash = hash_at({}, false);
  CHECK(hash_at({}, true) == hash);
  CHECK(hash_at({-999'999'993, 70'001, 1'000'000'000}, true) == hash);
}

TEST_CASE(
    "a tick that lacks a chunk comes back at once, and ends only when the world has brought it") {
  Rig rig(blank_flash());
  rig.stand(0.5, 200, 0.5);
  Play& play = rig.play();
  const Camera before = play.camera();
  play.begin_tick(std::array{Keys{.held = kForward}});
  for (int n = 0; n < 1000; ++n) REQUIRE_FALSE(play.go_on());
  CHECK(play.camera() == before);
  CHECK(play.ticks() == 0);
  while (!play.go_on()) rig.step_world();
  CHECK(play.camera() != before);
  CHECK(play.ticks() == 1);
}

TEST_CASE("a collapse goes the same way when its chunks keep being closed under it") {
  const auto hash_with = [](bool closing) {
    Rig rig(Int3{3, 12, -1});
    rig.fill({-6, 0, -6}, {6, 3, 6}, blocks::kEarth);
    rig.fill({0, 4, 0}, {0, 9, 0}, kBark.first);
    rig.fill({-3, 10, -3}, {3, 12, 3}, kOakLeaves.first);
    rig.use(kPlace | slot(8), {0, 4, 0});
    rig.stalls = 0;
    for (int tick = 0; !rig.play().simulation().is_ready_to_leave(); ++tick) {
      if (closing && tick % 3 == 0) {
        rig.save();
        rig.close_chunks();
      }
      rig.hold(0);
    }
    if (closing) CHECK(rig.stalls > 500);
    return rig.play().hash();
  };
  CHECK(hash_with(true) == hash_with(false));
}

TEST_CASE("each of four players walks and builds by their own keys, and is in the table") {
  Rig rig;
  rig.stand(0.5, 0, 0.5);
  Play& play = rig.play();
  const auto join_at = [&](int x) {
    Camera camera = play.camera();
    camera.position.x += x * kOneBlock;
    camera.pitch = degrees(-45);
    return play.join(camera);
  };
  for (const int x : {10, 20, 30}) REQUIRE(join_at(x));
  CHECK_FALSE(join_at(40));
  const Entities& entities = play.simulation().entities;
  CHECK(entities.size() == 4);

  const Keys walk{.held = kForward}, build{.held = kPlace}, dig{.held = kDig};
  for (Player& player : play.players()) player.walker.gait = Gait::kWalk;
  for (int tick = 0; tick < 10; ++tick) rig.tick(std::array{Keys{}, walk, build, dig});
  CHECK(rig.feet() == Vector<double>{0.5, 0, 0.5});
  CHECK(play.players()[1].walker.feet().cell() == Int3{10, 0, -1});
  CHECK(rig.type_at({20, 0, -3}) == blocks::kBrick);
  CHECK(rig.type_at({30, -1, -3}) == kAir);
  CHECK(entities.size() == 4 + Crumbs::kPerBlock);
  std::array<Box, 20> boxes;
  CHECK(entities.list(boxes, rig.world().catalogue().types) == Crumbs::kPerBlock);

  // No block lands on a guest either.
  rig.set({20, 9, 0}, {blocks::kGold});
  rig.loosen({20, 9, 0});
  rig.run_until_calm();
  CHECK(rig.census({20, 0, 0}, {20, 9, 0}).empty());
  const std::uint32_t hash = play.hash();
  play.leave(play.players()[2]);
  CHECK(play.hash() != hash);
  CHECK_FALSE(entities.reaches_into({20, 0, 0}));
}

TEST_CASE("checks that the first release saved in mid-collapse are made") {
  Rig rig(flash_with(WorldSettings::empty_space(), [](auto put) {
    Release1 record;
    record.head.magic = SavedBlocks::kMagic;
    put(storage::Key::game(0), record);
  }));
  rig.fill({-20, -1, -20}, {20, -1, 20}, blocks::kCobble);
  rig.set({0, 1, 0}, {blocks::kGold | kBuilt});
  rig.set({5, 7, 5}, {blocks::kRed});
  rig.run_until_calm();
  CHECK(rig.type_at({0, 0, 0}) == blocks::kGold);
  CHECK(rig.type_at({5, 0, 5}) == blocks::kRed);
}

TEST_CASE("a damaged record of the simulation is safe to play") {
  Trial source;
  for (std::uint16_t n = 0; n < 8; ++n) source.updates.schedule(source.system.near, {kNear, n}, n);
  source.system.memory = 1;
  const auto buffer = std::make_unique<storage::PayloadBuffer>();
  const storage::Bytes sound = source.rig.play().write_simulation(*buffer);

  struct Forgery final : GameState {
    storage::Bytes write(storage::Buffer out) override { return play->write(out); }
    storage::Bytes write_simulation(storage::Buffer) override { return bytes; }
    std::uint32_t revision() const override { return count; }
    storage::Bytes write_creatures(storage::Buffer) override { return {}; }
    std::uint32_t creatures_revision() const override { return 0; }
    Play* play = nullptr;
    std::vector<std::uint8_t> bytes;
    std::uint32_t count = 0;
  } forgery;
  Trial trial;
  forgery.play = &trial.rig.play();
  trial.rig.world().keep(forgery);
  std::mt19937 rng(1);
  unsigned restored = 0;
  for (int n = 0; n < 300; ++n) {
    forgery.bytes.assign(sound.begin(), sound.end() - (n % 4 == 0 ? rng() % sound.size() : 0));
    for (auto faults = rng() % 12; faults > 0; --faults) {
      forgery.bytes[rng() % forgery.bytes.size()] = rng() % 2 == 0 ? rng() : 8 + rng() % 3;
    }
    ++forgery.count;
    trial.rig.save();
    trial.rig.play().restart();
    REQUIRE(trial.updates.size() <= 8);
    restored += trial.updates.size();
    trial.rig.hold(0, 3);
  }
  CHECK(restored > 1000);
}

}  // namespace test
