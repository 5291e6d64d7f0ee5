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

void check_legal(const Problem& problem, const Layout& layout) {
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

}  // namespace

TEST_CASE("the placer keeps every rule of the chip, and shortens the wires") {
  const unsigned seed = GENERATE(1, 2, 3);
  const Problem problem = crowded_chip(seed);
  std::vector<double> lengths;
  const Layout layout = anneal(problem, seed, kEffort,
                               [&](const Progress& now) { lengths.push_back(now.wire_tiles); });
  check_legal(problem, layout);
  CHECK(lengths.back() < lengths.front() / 3);
}

TEST_CASE("the placer gives the same answer for the same seed") {
  const Problem problem = crowded_chip(1);
  const auto place = [&](unsigned seed) {
    return anneal(problem, seed, kEffort / 3, [](auto&) {});
  };
  CHECK(std::ranges::equal(place(4).points(), place(4).points()));
  CHECK_FALSE(std::ranges::equal(place(4).points(), place(5).points()));
}

TEST_CASE("the placer names what does not fit") {
  Problem problem = crowded_chip(1);
  problem.controls.resize(problem.controls.size() + 41);
  CHECK_THROWS_WITH(Layout(problem), "the chip has no room for all the LUTs");
}

TEST_CASE("LUTs keep their functions when their pins are exchanged") {
  const support::ScratchDirectory folder;
  CHECK(support::run_command("python3 tests/board/widen_luts.py " + folder / "logic.json").output ==
        "200 of 200 are LUT4s, and 0 inputs give other outputs\n");
}
