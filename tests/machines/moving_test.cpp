// Doors, pistons and smart blocks.
#include "engine/world/smart_designs.hpp"
#include "tests/machines/bench.hpp"
#include "tests/support/catch.hpp"

namespace test {
namespace {

// A doorway two blocks wide and four high, across x = 3.
std::vector<std::string> doorway(char leaf, const std::string& first_row = "...s...") {
  const std::string wall = "...s... ..." + std::string(1, leaf) + "... ..." + leaf + "... ...s...";
  return {first_row + wall.substr(7), wall, wall, wall, "...s... ...s... ...s... ...s..."};
}

// From before the doorway, for long enough to pass it.
bool can_walk_through(Bench& bench) {
  bench.rig.stand(1.5, 0, 2, 90);
  bench.rig.hold(control::kForward, 25);
  return bench.rig.feet().x > 4;
}

const std::string kSmartDesigns = R"(
[designs.gone]
layers = []
[designs.smart]
layers = ["######## ######## ######## ######## ######## ######## ######## ########"]
when_on = "gone"
)";

}  // namespace

TEST_CASE("all the leaves of a door or a gate open and shut together") {
  Bench bench(doorway(GENERATE('D', 'G')));
  CHECK_FALSE(can_walk_through(bench));
  bench.rig.hold(control::kUse);
  bench.wait(1);
  CHECK(can_walk_through(bench));
  CHECK_FALSE(bench.is_powered({3, 0, 1}));
  bench.use({3, 1, 2});
  bench.wait(1);
  for (int n = 0; n < 8; ++n) CHECK_FALSE(bench.is_on({3, n / 2, 1 + n % 2}));
  CHECK_FALSE(can_walk_through(bench));
}

TEST_CASE("a player who stands in a door's own cell can open it, and shut it again") {
  Bench bench(doorway('D'));
  bench.rig.stand(3.6, 0, 1.5, -90);
  for (const bool open : {true, false}) {
    bench.rig.hold(control::kUse);
    bench.wait(1);
    CHECK(bench.is_on({3, 0, 2}) == open);
  }
}

TEST_CASE("a signal at any leaf holds a door open, against the hand too") {
  Bench bench({"..../ ....D ....D ..../", "..... ....D ....D"}, {{-4, -1, -2}, GENERATE(0, 1)});
  const Int3 far_leaf{4, 1, 2};
  bench.use({4, 0, 0});
  bench.use({4, 0, 3});
  bench.wait(2);
  CHECK(bench.is_on(far_leaf));
  bench.use({4, 0, 3});
  CHECK(bench.trace(far_leaf, 5) == "11111");
  bench.use(far_leaf);
  CHECK(bench.trace(far_leaf, 2) == "11");
  bench.use({4, 0, 0});
  CHECK(bench.trace(far_leaf, 3) == "100");
}

TEST_CASE("a trapdoor bears the player until it opens") {
  Bench bench({"s", ".", ".", "T"});
  bench.rig.stand(0.5, 4, 0.6);
  bench.rig.play().owner().walker.release();
  bench.wait(40);
  CHECK(bench.rig.feet().y == 3.125);
  bench.use({0, 3, 0});
  bench.wait(40);
  CHECK(bench.rig.feet().y == 1);
}

TEST_CASE("a door that swings into the player nudges them aside, and not up the wall") {
  Bench bench(doorway('D'));
  const bool shuts = GENERATE(true, false);
  if (shuts) bench.use({3, 0, 1});
  bench.wait(2);
  bench.rig.stand(shuts ? 3.1 : 3.55, 0, shuts ? 2 : 1.4);
  bench.rig.play().owner().walker.release();
  bench.wait(2);
  bench.use({3, 0, 1});
  bench.wait(10);
  CHECK(bench.is_on({3, 3, 2}) != shuts);
  CHECK(bench.rig.feet().y == 0);
}

TEST_CASE("a piston pushes and pulls up to 12 blocks, in order, and no more") {
  const int length = GENERATE(0, 1, 12, 13);
  const std::string row = std::string("rgrrgggrgrrgs").substr(0, length);
  Bench bench({"/P" + row + ".."}, {{-7, 0, 3}, GENERATE(0, 1, 2, 3)});
  bench.use({0, 0, 0});
  bench.wait(3);
  CHECK(bench.row({1, 0, 0}, length + 2) == (length <= 12 ? "p-" + row : "p" + row + "."));
  bench.use({0, 0, 0});
  bench.wait(20);
  CHECK(bench.row({1, 0, 0}, length + 2) == "p" + row + ".");
  CHECK(bench.updates_waiting() == 0);
}

TEST_CASE("a piston leaves the wall that its row has met, and takes a block from its bare face") {
  Bench bench({"/Prg.sss ........ /P.gs..."});
  for (int stroke = 0; stroke < 2; ++stroke) {
    bench.use({0, 0, 0});
    bench.use({0, 0, 2});
    bench.wait(3);
  }
  CHECK(bench.row({1, 0, 0}, 7) == "prg.sss");
  CHECK(bench.row({1, 0, 2}, 4) == "pg.s");
}

TEST_CASE("pistons work up and down, and a rising one lifts the player") {
  Bench bench({"/U..", ".r..", "...g", "../N"});
  bench.rig.stand(1.5, 2, 0.5);
  bench.rig.play().owner().walker.release();
  bench.use({0, 0, 0});
  bench.use({2, 3, 0});
  bench.wait(20);
  CHECK(bench.rig.type_at({1, 2, 0}) == blocks::kRed);
  CHECK(bench.rig.type_at({3, 1, 0}) == blocks::kGold);
  CHECK(bench.rig.feet().y == 3);
}

TEST_CASE("a piston waits for whoever is in its way, and for the head of another") {
  Bench bench({"/Pr... ...... !P.Q/."});
  bench.rig.stand(3.5, 0, 0.5);
  bench.wait(3);
  bench.use({0, 0, 0});
  bench.use({4, 0, 2});
  bench.wait(40);
  CHECK(bench.row({1, 0, 0}, 3) == "pr.");
  CHECK(bench.row({1, 0, 2}, 3) == "p-p");
  CHECK_FALSE(bench.is_on({3, 0, 2}));
  bench.rig.stand(3.5, 10, 0.5);
  bench.wait(20);
  CHECK(bench.row({1, 0, 0}, 3) == "p-r");
}

TEST_CASE("pistons that want the same cell at once do the same in every direction") {
  const Placing placing{{GENERATE(0, 13), 0, 0}, GENERATE(0, 1, 2, 3)};
  const Int3 lever{GENERATE(0, 6), 0, 2};  // so that the signal reaches either of them first
  const auto fed = [&](const std::string& row) {
    std::string feed = "+++++++";
    feed[lever.x] = '/';
    return std::vector{row + " +.....+ " + feed};
  };
  const auto row_after_use = [&](Bench& bench) {
    bench.use(lever);
    bench.wait(40);
    return bench.row({0, 0, 0}, 7);
  };

  Bench clash(fed("Prr.ggQ"), placing);
  const std::string before = clash.row({0, 0, 0}, 7);
  CHECK(row_after_use(clash) == before);
  clash.dig({6, 0, 1});
  clash.wait(40);
  CHECK(clash.row({2, 0, 0}, 4) == "rrgg");

  Bench tug(fed("+P.r.Q+"), placing);
  CHECK(row_after_use(tug)[3] == 'r');
  CHECK((tug.is_on({1, 0, 0}) && tug.is_on({5, 0, 0})));
  CHECK(row_after_use(tug).substr(2, 3) == ".r.");
}

TEST_CASE("a piston that is pushed as it would push waits, and is carried along") {
  Bench bench({"PPr... ++.... /....."}, {{}, GENERATE(0, 1, 2, 3)});
  bench.use({0, 0, 2});
  bench.wait(40);
  CHECK(bench.is_on({0, 0, 0}));
  CHECK(bench.row({3, 0, 0}, 3) == "r..");
}

TEST_CASE("a piston's head goes with it, and grows back without it") {
  Bench bench({"!Pr.."});
  bench.wait(3);
  bench.dig({2, 0, 0});
  bench.wait(5);
  CHECK(bench.row({1, 0, 0}, 4) == "p-r.");
  bench.dig({1, 0, 0});
  bench.wait(5);
  CHECK(bench.row({1, 0, 0}, 4) == "..r.");
}

TEST_CASE("a smart block changes its shape by hand, and gives a signal") {
  Bench bench({"S+L"}, {}, kSmartDesigns + "trigger = 'use'\ngives_signal = true");
  const auto is_in_the_way = [&bench] {
    return bench.rig.attempt([](Grid& grid) {
      return grid.obstacle_at({{}, {kUnit / 2, 0, kUnit / 2}}) != Grid::Obstacle::kNone;
    });
  };
  const auto is_drawn = [&bench] {
    bench.rig.builder().settle();
    return bench.rig.builder().world->reader().texel({4, 0, 4}).first != Kind::kEmpty;
  };
  for (const bool on : {false, true, false}) {
    bench.wait(3);
    CHECK(bench.is_on({2, 0, 0}) == on);
    CHECK(is_in_the_way() != on);
    CHECK(is_drawn() != on);
    bench.rig.use(control::kUse, {}, kUp);
  }
}

TEST_CASE("a smart block that passes a signal on does not hold itself on, nor heed the hand") {
  Bench bench({"/+S+L ..+.."}, {}, kSmartDesigns + "trigger = 'signal'\ngives_signal = true");
  bench.use({2, 0, 0});
  CHECK_FALSE(bench.is_on({2, 0, 0}));
  for (const bool on : {true, false}) {
    bench.use({0, 0, 0});
    bench.wait(4);
    CHECK(bench.is_on({4, 0, 0}) == on);
    CHECK_FALSE(bench.is_on({2, 0, 1}));
  }
}

TEST_CASE("a smart design that gives light glows only while it is on, and is saved") {
  Rig rig;
  SmartRecipe recipe{.off = {}, .on = {}, .trigger = Smart::Trigger::kSignal, .gives_light = true};
  recipe.off.cells[0] = recipe.on.cells[1] = recipe.on.cells[2] = blocks::kBlue;
  const std::uint8_t number = add_smart_design(rig.world(), recipe).value();
  CHECK(add_smart_design(rig.world(), recipe) == number);

  Rig again(rig.save());
  const BlockTable& types = again.world().catalogue().types;
  CHECK(types.size() == kFirstOwnType + 1);
  CHECK(types.smart(number).trigger == Smart::Trigger::kSignal);
  CHECK(types.design(types.shape_of({0, number, 0, blocks::kBlue})).cells == recipe.off.cells);
  const Design lit = types.design(types.shape_of({0, number, 0, blocks::kBlue | kOn}));
  CHECK(lit.cells[0] == kAir);
  CHECK(types[lit.cells[2]].emissive);
  CHECK(types[lit.cells[2]].top == types[blocks::kBlue].top);
}

}  // namespace test
