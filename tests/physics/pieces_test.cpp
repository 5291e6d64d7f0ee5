// Rigid bodies, and felled trees.
#include <random>

#include "engine/terrain/trees.hpp"
#include "tests/physics/rig.hpp"
#include "tests/support/catch.hpp"

namespace test {
namespace {

using namespace control;

constexpr Int3 kYardLow{-20, 0, -20}, kYardHigh{20, 24, 20};

void plant_tree(Rig& rig, const Int3& foot, Species species = Species::kOak) {
  const TreeShape shape(species, 18, 9);
  for (int n = 0; n < 9 * 9 * 18; ++n) {
    const Int3 at{n % 9 - 4, n / 81, n / 9 % 9 - 4};
    if (shape.block(at) != kAir) rig.set(foot + at, {shape.block(at)});
  }
}

int count_leaves(Rig& rig, const Int3& low = kYardLow, const Int3& high = kYardHigh) {
  int count = 0;
  for (const auto& [type, cells] : rig.census(low, high)) count += is_foliage(type) ? cells : 0;
  return count;
}

const Piece& run_until_piece(Rig& rig, Piece::Stage stage) {
  for (int ticks = 0; rig.pieces().empty() || rig.pieces()[0].stage != stage; rig.hold(0)) {
    REQUIRE(++ticks < 300);
  }
  return rig.pieces()[0];
}

std::vector<Box> boxes_of(const Piece& piece) {
  std::vector<Box> boxes(kMostBoxes);
  boxes.resize(piece.boxes(boxes));
  return boxes;
}

// A span of 15 blocks at this height, which one dig sets free.
void drop_span(Rig& rig, int height, Block type) {
  rig.fill({-9, 0, 0}, {-9, height, 0}, blocks::kCobble);
  rig.fill({-8, height, 0}, {7, height, 0}, type);
  rig.use(kDig, {-8, height, 0});
}

}  // namespace

TEST_CASE("a felled tree topples to the player's right as one body, and its leaves go") {
  const Int3 from = kFaces[GENERATE(2, 3, 4, 5)];
  Rig rig;
  plant_tree(rig, {});
  const int logs = rig.census(kYardLow, kYardHigh).at(kBark.first);
  REQUIRE(count_leaves(rig) > Piece::kMostParts);
  rig.use(kDig, {0, 1, 0}, from);
  const Piece& tree = run_until_piece(rig, Piece::Stage::kToppling);
  CHECK(tree.parts.size() == logs - 2);
  CHECK(count_leaves(rig) == 0);
  rig.hold(0, 40);
  for (const Box& box : boxes_of(tree)) CHECK(box.axes[1].y < Box::kOne / 100 * 97);
  CHECK(boxes_of(tree).size() > 20);

  rig.run_until_calm();
  CHECK(rig.get({}).cube == kBark.first);
  for (int n = 1; n <= logs - 2; ++n)
    CHECK(rig.get(Int3{from.z, 0, -from.x} * n).cube == (kBark.first | kBuilt));
  CHECK(rig.census(kYardLow, kYardHigh) == std::map<Block, int>{{kBark.first, logs - 1}});
  rig.hold(0, Piece::kTicksToWither);
  CHECK(rig.pieces().empty());
}

TEST_CASE("in a wood a tree falls though its crown touches others, which keep their leaves") {
  Rig rig;
  for (const int x : {-7, 7, 0}) plant_tree(rig, {x, 0, 0});
  const int neighbours = count_leaves(rig, {4, 0, -9}, kYardHigh);
  const int logs = rig.census(kYardLow, kYardHigh).at(kBark.first);
  // The last log under the crown takes that too.
  const int cut = GENERATE_COPY(0, logs / 3 - 1);
  rig.use(kDig, {0, cut, 0}, {1, 0, 0});
  rig.run_until_calm();
  CHECK(count_leaves(rig, {-3, 0, -20}, {3, 24, 20}) == 0);
  CHECK(count_leaves(rig, {4, 0, -9}, kYardHigh) == neighbours);
  CHECK(rig.census(kYardLow, kYardHigh).at(kBark.first) == logs - 1);
}

TEST_CASE("a tree that falls against a bank breaks there, and no log is lost") {
  Rig rig;
  plant_tree(rig, {});
  for (int x = 2; x < 12; ++x) rig.fill({x, 0, -5}, {x, x / 2, 5}, blocks::kStone);
  const int logs = rig.census(kYardLow, kYardHigh).at(kBark.first);
  rig.use(kDig, {0, 0, 0});
  rig.run_until_calm();
  CHECK(rig.census(kYardLow, kYardHigh).at(kBark.first) == logs - 1);
  CHECK(rig.census({0, 2, 0}, {0, 24, 0}).empty());
}

TEST_CASE("a span falls whole, and breaks only where it lands hard") {
  const int height = GENERATE(3, 12);
  Rig rig;
  drop_span(rig, height, blocks::kStone);
  CHECK(run_until_piece(rig, Piece::Stage::kDropping).parts.size() == 15);
  CHECK(rig.bodies().empty());
  run_until_piece(rig, Piece::Stage::kLanding);
  rig.hold(0, 2);
  CHECK(rig.bodies().size() == (height == 3 ? 0 : 5));
  rig.run_until_calm();
  CHECK(rig.census(kYardLow, kYardHigh).at(blocks::kStone) == 15);
  CHECK(rig.census({-7, 0, 0}, {7, 0, 0}).at(blocks::kStone) >= (height == 3 ? 15 : 10));
}

TEST_CASE("a span that lands on one end tips over that") {
  Rig rig;
  rig.fill({-7, 0, 0}, {-7, 2, 0}, blocks::kCobble);
  drop_span(rig, 5, blocks::kMetal);
  CHECK(kFaces[run_until_piece(rig, Piece::Stage::kToppling).towards] == Int3{1, 0, 0});
  rig.run_until_calm();
  CHECK(rig.census(kYardLow, kYardHigh).at(blocks::kMetal) == 15);
  CHECK(rig.type_at({6, 0, 0}) == blocks::kMetal);
}

TEST_CASE("a piece has up to 256 blocks, with their colours and shapes; a larger one crumbles") {
  const int extra = GENERATE(0, 1);
  Rig rig;
  rig.fill({-7, 0, -7}, {7, 1, 7}, blocks::kCobble);
  rig.set({0, 2, 0}, {blocks::kCobble});
  rig.fill({-7, 3, -7}, {7, 3, 7}, blocks::kMetal);
  rig.fill({-7, 4, -7}, {7, 4, -6}, blocks::kRed);
  const Contents slab{kAir, Custom{0, design::kSlab, 0, blocks::kGold, 5}};
  for (int x = 0; x <= extra; ++x) rig.set({x, 4, 3}, slab);
  auto before = rig.census(kYardLow, kYardHigh);
  rig.change({0, 2, 0}, {}, Cause::kDug);
  --before[blocks::kCobble];
  if (extra == 0) {
    const Piece& piece = run_until_piece(rig, Piece::Stage::kDropping);
    CHECK(piece.parts.size() == 256);
    std::int64_t texels = 0;
    for (const Box& box : boxes_of(piece)) {
      const auto [x, y, z] = box.half_size * 2 / kTexel;
      texels += x * y * z;
      const bool is_upper = box.centre.y > 4 * kOneBlock;
      CHECK((box.top >> 16 > (box.top & 255) + 50) == is_upper);  // red or gold
    }
    CHECK(texels == 255 * 512 + 256);
    Rig loaded(rig.save());
    CHECK(boxes_of(loaded.pieces()[0]).size() == boxes_of(piece).size());
    loaded.run_until_calm();
    CHECK(loaded.get({0, 3, 3}).custom.value().coat == 5);
  }
  rig.run_until_calm();
  CHECK(rig.census(kYardLow, kYardHigh) == before);
}

TEST_CASE("a felling gives the same hash anywhere, however its chunks are closed and saved") {
  const auto hash_at = [](const Int3& origin, bool meddles) {
    Rig rig(origin, WorldSettings::empty_space(), meddles ? Rig::kSmallBytes : World::kUsualBytes);
    for (const int x : {-7, 0}) plant_tree(rig, {x, 0, 0});
    rig.fill({6, 0, -3}, {6, 2, 3}, blocks::kSand);
    rig.use(kDig, {0, 1, 0});
    for (int tick = 0; !rig.play().simulation().is_ready_to_leave(); ++tick) {
      if (meddles && tick % 5 == 0) {
        rig.save();
        rig.close_chunks();
      }
      rig.hold(0);
    }
    return rig.play().hash();
  };
  CHECK(hash_at({-999'999'984, 70'000, 1'000'000'000}, true) == hash_at({}, false));
}

TEST_CASE("no log is made or lost, whenever the power is cut in a felling") {
  std::mt19937 rng(GENERATE(1U, 2U));
  auto rig = std::make_unique<Rig>();
  plant_tree(*rig, {});
  const int logs = rig->census(kYardLow, kYardHigh).at(kBark.first) - 1;
  rig->use(kDig, {0, 1, 0});
  rig->save();
  int in_mid_fall = 0;
  for (int life = 0; life < 20 && !rig->play().simulation().is_ready_to_leave(); ++life) {
    for (auto ticks = rng() % 45; ticks > 0; --ticks) {
      if (rng() % 3 == 0) rig->world().save();
      for (auto steps = rng() % 200; steps > 0; --steps) rig->step_world();
      rig->hold(0);
    }
    rig = std::make_unique<Rig>(rig->flash());
    in_mid_fall += rig->pieces().empty() ? 0 : 1;
    REQUIRE(rig->census(kYardLow, kYardHigh).at(kBark.first) == logs);
  }
  rig->run_until_calm();
  CHECK(in_mid_fall >= 2);
  CHECK(rig->census(kYardLow, kYardHigh) == std::map<Block, int>{{kBark.first, logs}});
}

}  // namespace test
