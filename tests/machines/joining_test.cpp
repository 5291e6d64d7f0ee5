// What the player places joins its neighbours, as it does in a scene.
#include <fmt/core.h>

#include <random>

#include "tests/machines/bench.hpp"
#include "tests/support/catch.hpp"

namespace test {
namespace {

const std::string kFloor = "solid = [{shape='box', from=[-9,-1,-9], to=[9,0,9]},";

TurnedDesign shape_at(Rig& rig, const Int3& cell) {
  const Custom custom = rig.get(cell).custom.value_or(Custom{.design = design::kCube});
  return {custom.design, custom.turn};
}

// By hand, on the floor.
void place(Rig& rig, const Item& item, const Int3& cell, std::uint8_t turn = 0) {
  Bar& bar = rig.play().owner().bar;
  bar.held() = item;
  bar.turn = turn;
  rig.use(control::kPlace, cell, kUp);
}

Item custom_item(std::uint8_t number) { return {Item::Form::kCustom, blocks::kPlanks, number}; }

}  // namespace

TEST_CASE("placed fences, walls, panes and wires have the shapes of a scene's, in any order") {
  const std::string name = GENERATE("fence", "wall", "pane", "wire");
  std::mt19937 random(name.size());
  Rig rig(flash_of_scene(kFloor + "]"));
  std::array<Int3, 25> cells;
  for (int n = 0; n < 25; ++n) cells[n] = {n % 5 - 2, 0, n / 5 - 2};
  std::ranges::shuffle(cells, random);

  std::string scene = kFloor;
  for (int n = 0; n < 22; ++n) {
    const bool is_cube = n % 6 == 0;
    place(rig, is_cube ? Item{} : custom_item(design_named(name).value()), cells[n]);
    if (n < 4) continue;
    scene += fmt::format("{{shape='cell', at=[{},0,{}], block='{}'}},", cells[n].x, cells[n].z,
                         is_cube ? "brick" : name);
  }
  for (int n = 0; n < 4; ++n) rig.use(control::kDig, cells[n], kUp);
  Rig imported(flash_of_scene(scene + "]"));
  for (const Int3& cell : cells) {
    CAPTURE(name, cell.x, cell.z);
    CHECK(shape_at(rig, cell) == shape_at(imported, cell));
    CHECK(pose_of(rig.get(cell).custom.value_or(Custom{}).block) ==
          pose_of(imported.get(cell).custom.value_or(Custom{}).block));
  }
}

TEST_CASE("wire that is placed over a step gets what it lacks to carry a signal across") {
  Bench bench({"!..ss..L"}, {{-3, 0, 0}, GENERATE(0, 1)});
  for (const int x : {1, 2, 3, 4, 5, 6}) {
    bench.put({x, x == 3 || x == 4 ? 1 : 0, 0}, {kAir, Custom{0, design::kWire, 0, blocks::kWire}});
    bench.wait(1);
  }
  bench.wait(3);
  CHECK(bench.row({0, 1, 0}, 8) == "..wwww..");
  CHECK(bench.row({0, 2, 0}, 8) == "........");
  CHECK(bench.is_on({7, 0, 0}));
}

TEST_CASE("placed stairs make corners, and straighten when both their flights are dug") {
  using namespace design;
  const std::uint8_t turn = GENERATE(0, 1, 2, 3), across = (turn + GENERATE(1, 3)) % 4;
  const bool outer = GENERATE(true, false);
  const Int3 other = kBacks[(turn + (outer ? 0 : 2)) % 4];
  const Int3 flight = kBacks[(across + (outer ? 0 : 2)) % 4];
  Rig rig(flash_of_scene(kFloor + "]"));
  place(rig, custom_item(kStairs), {}, turn);
  place(rig, custom_item(kStairs), other, across);
  place(rig, custom_item(kStairs), flight, turn);
  CHECK(shape_at(rig, {}) == TurnedDesign{outer ? kOuterStairs : kInnerStairs,
                                          across == (turn + 1) % 4 ? turn : across});
  rig.use(control::kDig, other, kUp);
  rig.use(control::kDig, flight, kUp);
  CHECK(shape_at(rig, {}).design == kStairs);
}

TEST_CASE("a machine's type is placed as the machine: a lever on its face, and doors in a pair") {
  Rig rig(flash_of_scene(kFloor + "{shape='cell', at=[5,3,0]}]"));
  rig.play().owner().bar.held() = {Item::Form::kCube, blocks::kLever};
  for (const Int3& face : kFaces) {
    rig.use(control::kPlace, {5, 3, 0}, face);
    const Custom lever = rig.get(Int3{5, 3, 0} + face).custom.value();
    CHECK(lever.design == design::kLever);
    CHECK(front_of(lever) == face);
  }
  for (const int x : {0, 1}) place(rig, {Item::Form::kCube, blocks::kDoor}, {x, 0, 0});
  CHECK((rig.get({0, 0, 0}).custom.value().block & kFlipped) != 0);
  CHECK((rig.get({1, 0, 0}).custom.value().block & kFlipped) == 0);
}

TEST_CASE("every built-in shape's mirror image is what mirrored() gives") {
  const BlockTable types;
  for (std::uint8_t number = 0; number < design::kCount; ++number) {
    if (!is_built_in_machine(number) && number >= design::kTuft) continue;  // plants are lopsided
    for (unsigned pose = 0; pose < kStates * 4; ++pose) {
      const Custom custom{0, number, static_cast<std::uint8_t>(pose % 4),
                          static_cast<Block>(blocks::kRed | pose / 4 * kOn)};
      const Custom image = mirrored(custom);
      const Design one = types.design(types.shape_of(custom));
      const Design other = types.design(types.shape_of(image));
      bool alike = true;
      for (int n = 0; n < 512; ++n) {
        alike = alike && turned_cell(one, custom.turn, n % 8, n / 64, n / 8 % 8) ==
                             turned_cell(other, image.turn, 7 - n % 8, n / 64, n / 8 % 8);
      }
      CAPTURE(design_name(number), pose);
      REQUIRE(alike);
    }
  }
}

}  // namespace test
