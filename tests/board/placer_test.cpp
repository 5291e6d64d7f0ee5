// tools/fpga/placer, on small chips that are nearly full.
#include <algorithm>
#include <map>
#include <numeric>
#include <random>
#include <set>
#include <tuple>

#include "tests/support/catch.hpp"
#include "tests/support/process.hpp"
#include "tools/fpga/placer/annealer.hpp"
#include "tools/fpga/placer/tolls.hpp"

namespace {

using namespace placer;

constexpr int kEffort = 1500;

// 640 slots, of which 600 are taken. One signal joins each cell to the next.
Problem crowded_chip(unsigned seed) {
  std::mt19937 random(seed);
  Problem problem;
  problem.first_column = 1;
  problem.last_column = 10;
  problem.logic_rows = {1, 2, 3, 4, 6, 7, 8, 9};
  problem.ram_rows = {3, 7};
  problem.periods_ns = {10};
  const auto add = [&](int control) {
    problem.controls.push_back(control);
    return static_cast<Cell>(problem.controls.size() - 1);
  };
  problem.groups = {{{add(0), add(0)}, {{2, 5}, {5, 5}, {8, 5}}}};
  for (int i = 0; i < 8; ++i) problem.rams.push_back(add(0));
  for (const int length : {2, 4, 6, 8, 14, 20, 26}) {
    std::generate_n(std::back_inserter(problem.chains.emplace_back()), length,
                    [&] { return add(0); });
  }
  for (int i = 0; i < 456; ++i) add(random() % 2 == 0 ? 0 : 1 + static_cast<int>(random() % 9));

  std::vector<Cell> order(problem.controls.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::shuffle(order, random);
  for (std::size_t i = 1; i < order.size(); ++i) {
    problem.signals.push_back({order[i - 1], 0, {{.cell = order[i], .clock = 0}}});
  }
  return problem;
}

void check_legal(const Problem& problem, const GowinLayout& layout) {
  std::map<std::tuple<int, int, int>, Cell> slots;
  const auto take = [&](Point at, int slot, Cell cell) {
    REQUIRE((at.x >= problem.first_column && at.x <= problem.last_column));
    REQUIRE(std::ranges::count(problem.logic_rows, at.y) == 1);
    REQUIRE(slots.emplace(std::tuple{at.x, at.y, slot}, cell).second);
  };
  const auto points = layout.points();
  CHECK(points[0] != points[1]);
  for (Cell cell = 2; cell < std::ssize(points); ++cell)
    take(points[cell], layout.index_of(cell), cell);
  for (const Cell ram : problem.rams) {
    REQUIRE(std::ranges::count(problem.ram_rows, points[ram].y) == 1);
    for (int slot = 1; slot < kSlotsPerTile; ++slot) take(points[ram], slot, ram);
  }
  for (const std::vector<Cell>& chain : problem.chains) {
    const Point first = points[chain.front()];
    for (int i = 0; i < std::ssize(chain); ++i) {
      REQUIRE(slots.at({first.x + i / kFullSlots, first.y, i % kFullSlots}) == chain[i]);
    }
  }
  for (const auto& [place, cell] : slots) {
    const auto& [x, y, slot] = place;
    if (problem.controls[cell] == 0) continue;
    REQUIRE(slot < kFullSlots);
    const auto partner = slots.find({x, y, slot ^ 1});
    if (partner == slots.end()) continue;
    REQUIRE(std::set{0, problem.controls[cell]}.contains(problem.controls[partner->second]));
  }
}

// A mesh of 24 x 24 cells, in any order, on an ECP5 of 12 x 10 tiles. Some rows begin with a chain.
Problem ecp5_mesh(unsigned seed) {
  constexpr int kSide = 24;
  std::mt19937 random(seed);
  Problem problem;
  problem.first_column = 2;
  problem.last_column = 13;
  problem.logic_rows = {1, 2, 3, 4, 5, 7, 8, 9, 10, 11};
  problem.periods_ns = {10};
  std::vector<Cell> cells(std::size_t{kSide} * kSide);
  std::iota(cells.begin(), cells.end(), 0);
  std::ranges::shuffle(cells, random);
  problem.controls = problem.tile_controls = std::vector<int>(cells.size());
  problem.luts.resize(cells.size());
  for (int at = 0; at < std::ssize(cells); ++at) {
    const int x = at % kSide, y = at / kSide;
    const Cell cell = cells[at];
    const bool chained = y % 4 == 0 && x < y / 2 + 2;
    const int control =
        chained ? x % 2 : static_cast<int>(random() % 3 == 0 ? 0 : 1 + (y / 4 + random() % 2));
    if (chained && x == 0) problem.chains.emplace_back();
    if (chained) problem.chains.back().push_back(cell);
    problem.controls[cell] = control;
    problem.tile_controls[cell] = (control + 2) / 3;
    problem.luts[cell] = chained || control == 0 || random() % 2 == 0;
    Signal& signal = problem.signals.emplace_back(Signal{cell, 0, {}});
    if (x > 0) signal.sinks.push_back({.cell = cells[at - 1], .clock = 0});
    if (y > 0) signal.sinks.push_back({.cell = cells[at - kSide], .clock = 0});
  }
  for (const int corner : {0, kSide - 1, kSide * kSide - 1}) {
    const auto block = static_cast<Cell>(problem.controls.size());
    problem.controls.push_back(0);
    problem.tile_controls.push_back(0);
    problem.luts.push_back(false);
    problem.signals.push_back({block, 0, {{.cell = cells[corner]}}});
    if (problem.groups.empty()) problem.groups.push_back({{}, {{2, 6}, {6, 6}, {9, 6}, {13, 6}}});
    problem.groups.front().cells.push_back(block);
  }
  return problem;
}

void check_legal(const Problem& problem, const Ecp5Layout& layout) {
  const auto points = layout.points();
  std::set<std::tuple<int, int, int>> luts, flip_flops;
  std::map<std::tuple<int, int, int>, int> slices;
  std::map<std::pair<int, int>, int> tiles;
  for (Cell cell = 0; cell < problem.groups.front().cells.front(); ++cell) {
    const auto [x, y] = points[cell];
    const int slot = layout.index_of(cell), control = problem.controls[cell];
    REQUIRE((x >= problem.first_column && x <= problem.last_column));
    REQUIRE(std::ranges::count(problem.logic_rows, y) == 1);
    if (problem.luts[cell]) REQUIRE(luts.emplace(x, y, slot).second);
    if (control == 0) continue;
    REQUIRE(flip_flops.emplace(x, y, slot).second);
    REQUIRE(slices.try_emplace({x, y, slot / 2}, control).first->second == control);
    REQUIRE(tiles.try_emplace({x, y}, problem.tile_controls[cell]).first->second ==
            problem.tile_controls[cell]);
  }
  for (const std::vector<Cell>& chain : problem.chains) {
    for (int i = 0; i < std::ssize(chain); ++i) {
      REQUIRE(points[chain[i]].y == points[chain.front()].y);
      REQUIRE(8 * (points[chain[i]].x - points[chain.front()].x) + layout.index_of(chain[i]) == i);
    }
  }
  std::set<int> sites;
  for (const Cell block : problem.groups.front().cells) {
    REQUIRE(points[block] == problem.groups.front().sites.at(layout.index_of(block)));
    REQUIRE(sites.insert(layout.index_of(block)).second);
  }
}

}  // namespace

TEST_CASE("on an ECP5 the placer keeps every rule, and untangles a mesh") {
  const unsigned seed = GENERATE(1, 2, 3);
  const Problem problem = ecp5_mesh(seed);
  double length = 0;
  check_legal(problem, anneal<Ecp5Layout>(problem, seed, kEffort,
                                          [&](const Progress& now) { length = now.wire_tiles; }));
  CHECK(length < 1.5 * static_cast<double>(problem.signals.size()));  // at random it would be 11
}

TEST_CASE("wire pays a toll only where too many pass, in their direction, and while they do") {
  Tolls tolls({20, 20}, 10);
  const Box corridor{{2, 4}, {12, 8}}, along{{4, 6}, {10, 6}}, across{{7, 5}, {7, 7}},
      elsewhere{{4, 15}, {10, 15}};
  tolls.count(corridor, 110);  // 20 along x in each of its 55 tiles, and 8 along y
  CHECK(tolls.revise() == Approx(20));
  CHECK(tolls.cost(along) > 6.5);
  CHECK(tolls.cost(across) == Approx(2));
  CHECK(tolls.cost(elsewhere) == Approx(6));
  for (int step = 0; step < 2; ++step) tolls.revise();
  CHECK(tolls.cost(along) == Approx(6));
}

TEST_CASE("the placer keeps every rule of the chip, and shortens the wires") {
  const unsigned seed = GENERATE(1, 2, 3);
  const Problem problem = crowded_chip(seed);
  std::vector<double> lengths;
  const GowinLayout layout = anneal<GowinLayout>(
      problem, seed, kEffort, [&](const Progress& now) { lengths.push_back(now.wire_tiles); });
  check_legal(problem, layout);
  CHECK(lengths.back() < lengths.front() / 3);
}

TEST_CASE("the placer gives the same answer for the same seed") {
  const Problem problem = crowded_chip(1);
  const auto place = [&](unsigned seed) {
    return anneal<GowinLayout>(problem, seed, kEffort / 3, [](auto&) {});
  };
  CHECK(std::ranges::equal(place(4).points(), place(4).points()));
  CHECK_FALSE(std::ranges::equal(place(4).points(), place(5).points()));
}

TEST_CASE("the placer names what does not fit") {
  Problem problem = crowded_chip(1);
  problem.controls.resize(problem.controls.size() + 41);
  Random random(1);
  CHECK_THROWS_WITH(GowinLayout(problem, random), "the chip has no room for all the LUTs");
}

TEST_CASE("LUTs keep their functions when their pins are exchanged") {
  const support::ScratchDirectory folder;
  CHECK(support::run_command("python3 tests/board/widen_luts.py " + folder / "logic.json").output ==
        "200 of 200 are LUT4s, and 0 inputs give other outputs\n");
}
