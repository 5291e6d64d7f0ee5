#include "tests/physics/rig.hpp"

#include <cmath>

#include "tests/support/catch.hpp"

namespace test {
namespace {

Angle angle(double degrees) {
  return static_cast<Angle>(std::llround(degrees / 90 * kQuarterTurn));
}

void for_each_cell(const Int3& low, const Int3& high, auto visit) {
  for (Int3 at = low; at.x <= high.x; ++at.x) {
    for (at.z = low.z; at.z <= high.z; ++at.z) {
      for (at.y = low.y; at.y <= high.y; ++at.y) visit(at);
    }
  }
}

}  // namespace

Rig::Rig(FlashBytes flash, const Int3& origin, std::size_t bytes)
    : origin_(origin),
      builder_(std::move(flash), {kDefaultSeed, origin, 1}, true, bytes),
      play_(std::make_unique<Play>(world())) {
  stand(0.5, 100, 0.5);
}

Rig::Rig(const Int3& origin, const WorldSettings& space, std::size_t bytes)
    : Rig(flash_with(space), origin, bytes) {
  fill({-kFloor, -1, -kFloor}, {kFloor, -1, kFloor}, blocks::kCobble);
}

Body* Rig::loosen(const Int3& cell) {
  return attempt([&](Grid&) { return play_->systems().falling.rubble().loosen(cell); });
}

void Rig::change(const Int3& cell, const Contents& contents, Cause cause) {
  REQUIRE(attempt([&](Grid&) { return play_->simulation().put(origin_ + cell, contents, cause); }));
}

void Rig::close_chunks() {
  for (int n = 0; n < 100; ++n) get({16 * n, -999, 0});
}

void Rig::fill(const Int3& low, const Int3& high, Block block) {
  for_each_cell(low, high, [&](const Int3& cell) { set(cell, {block}); });
}

std::map<Block, int> Rig::census(const Int3& low, const Int3& high) {
  std::map<Block, int> counts;
  for (const Body& body : bodies()) ++counts[type_of(body.block())];
  for (const Piece& piece : pieces()) {
    for (const Piece::Part& part : piece.parts.items()) ++counts[type_of(part.block())];
  }
  for_each_cell(low, high, [&](const Int3& cell) {
    const auto [cube, custom] = get(cell);
    if (cube != kAir) ++counts[type_of(cube)];
    if (custom) ++counts[type_of(custom->block)];
  });
  return counts;
}

void Rig::stand(double x, double y, double z, double yaw, double pitch) {
  const auto place = [](int origin, double at) {
    return origin * kOneBlock + std::llround(at * kOneBlock);
  };
  play_->teleport({{place(origin_.x, x), place(origin_.y, y) + eye(), place(origin_.z, z)},
                   angle(yaw),
                   angle(pitch)});
}

Vector<double> Rig::feet() const {
  const auto [x, y, z] = play_->owner().walker.feet().in_world();
  const auto blocks = [](std::int64_t at, int origin) {
    return 1.0 * (at - origin * kOneBlock) / kOneBlock;
  };
  return {blocks(x, origin_.x), blocks(y, origin_.y), blocks(z, origin_.z)};
}

void Rig::hold(Controls controls, int ticks) {
  for (; ticks > 0; --ticks) tick(std::array{keypad_.tick(controls)});
}

void Rig::tick(std::span<const Keys> keys) {
  for (play_->begin_tick(keys); !play_->go_on(); step_world()) {
    ++stalls;
    at_each_stall();
  }
}

void Rig::use(Controls controls, const Int3& cell, const Int3& from) {
  const Int3 eye = cell + from * 2;
  stand(eye.x + 0.5, eye.y + 0.5 - 1.0 * this->eye() / kUnit, eye.z + 0.5,
        from.x != 0  ? -90 * from.x
        : from.z < 0 ? 180
                     : 0,
        -90 * from.y);
  play_->owner().walker.gait = Gait::kGhost;
  hold(controls);
  hold(0);
}

int Rig::run_until_calm() {
  int ticks = 0;
  for (; !play_->simulation().is_ready_to_leave(); hold(0)) {
    if (++ticks > 60 * 60) FAIL("the blocks never come to rest");
  }
  return ticks;
}

int Rig::run_until_still() {
  int ticks = 0;
  for (const Simulation& all = play_->simulation();
       all.updates.size() != 0 || !all.is_ready_to_leave(); hold(0)) {
    if (++ticks > 20 * 60 * 60) FAIL("the world never comes to rest");
  }
  return ticks;
}

FlashBytes Rig::save() {
  world().set_player(play_->camera());
  return builder_.save();
}

}  // namespace test
