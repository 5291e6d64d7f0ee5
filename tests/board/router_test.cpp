// tools/fpga/router, on a small chip with few wires.
#include <algorithm>
#include <map>
#include <numeric>
#include <random>

#include "tests/support/catch.hpp"
#include "tools/fpga/router/negotiation.hpp"

namespace {

using namespace router;

// Each tile has a source, some roads, and two inputs that lead to two pins. A road is fed by those
// of the four tiles round it. The first is quick, and the others are not.
struct Chip {
  static constexpr int kSide = 8, kTiles = kSide * kSide;
  static constexpr int kSource = 0, kInput = 1, kPin = 3, kRoad = 5;
  static constexpr std::uint16_t kQuickPs = 100, kSlowPs = 900;

  explicit Chip(int road_count) : roads(road_count) {}

  Wire wire(int tile, int kind) const { return tile * (kRoad + roads) + kind; }

  void link_road(int tile, int kind, Links& into) const {
    const std::uint16_t ps = kind == kRoad ? kQuickPs : kSlowPs;
    into.add({wire(tile, kSource), ps, 0, Swap::kNever});
    for (const int other : {tile - 1, tile + 1, tile - kSide, tile + kSide}) {
      const bool is_beside = other / kSide == tile / kSide || other % kSide == tile % kSide;
      for (int n = 0; n < roads && other >= 0 && other < kTiles && is_beside; ++n)
        into.add({wire(other, kRoad + n), ps, 0, Swap::kNever});
    }
  }

  Fabric fabric() const {
    std::vector<Place> places;
    Links into;
    for (int tile = 0; tile < kTiles; ++tile) {
      for (int kind = 0; kind < kRoad + roads; ++kind) {
        places.push_back({static_cast<std::uint8_t>(tile % kSide),
                          static_cast<std::uint8_t>(tile / kSide),
                          static_cast<std::uint16_t>(kind)});
        if (kind >= kRoad) {
          link_road(tile, kind, into);
        } else if (kind >= kPin) {
          // The swap is the quicker way.
          into.add({wire(tile, kInput + kind - kPin), 50, 0, Swap::kNever});
          into.add({wire(tile, kInput + 1 - (kind - kPin)), 0, 0, Swap::kAny});
        } else if (kind >= kInput) {
          for (int n = 0; n < roads; ++n) into.add({wire(tile, kRoad + n), 0, 0, Swap::kNever});
        }
        into.end_wire();
      }
    }
    return {std::move(places), std::move(into)};
  }

  // Each of the nets has two pins. Only the first is timed.
  Problem problem(int nets, unsigned seed, Swap swap = Swap::kAny) const {
    std::mt19937 random(seed);
    std::vector<int> sources(kTiles), pins(2UL * kTiles);
    for (auto* numbers : {&sources, &pins}) {
      std::iota(numbers->begin(), numbers->end(), 0);
      std::ranges::shuffle(*numbers, random);
    }
    Problem problem{.signals = {}, .periods_ns = {1}, .nets = {}};
    for (int n = 0; n < nets; ++n) {
      const placer::Sink sink{.clock = n == 0 ? 0 : placer::kNone};
      problem.signals.push_back({0, 0, {sink, sink}});
      Net& net = problem.nets.emplace_back(Net{wire(sources[n], kSource), {}});
      for (const int pin : {pins[n], pins[kTiles + n]})
        net.pins.push_back({wire(pin / 2, kPin + pin % 2), swap});
    }
    return problem;
  }

  int roads;
};

std::vector<Tree> routed(const Fabric& fabric, const Problem& problem, int* rounds = nullptr) {
  return route(fabric, problem, [&](const Progress& now) {
    if (rounds != nullptr) *rounds = now.round;
  });
}

// Returns how many switches swap an input.
int check_trees(const Fabric& fabric, const Problem& problem, const std::vector<Tree>& trees) {
  std::map<Wire, std::size_t> owners;
  int swaps = 0;
  for (std::size_t net = 0; net < trees.size(); ++net) {
    const Tree& tree = trees[net];
    REQUIRE(tree.front().wire == problem.nets[net].source);
    for (const Branch& branch : std::span(tree).subspan(1)) {
      REQUIRE(owners.emplace(branch.wire, net).second);
      const auto links = fabric.into(branch.wire);
      const auto link = std::ranges::find(links, tree.at(branch.parent).wire, &Link::other);
      REQUIRE(link != links.end());
      swaps += link->swap != Swap::kNever ? 1 : 0;
    }
    for (const Pin pin : problem.nets[net].pins) REQUIRE(owners.at(pin.wire) == net);
  }
  return swaps;
}

}  // namespace

TEST_CASE("the router joins every pin of a crowded chip, and no two nets share a wire") {
  const Chip chip(4);
  const Fabric fabric = chip.fabric();
  const Problem problem = chip.problem(20, GENERATE(1, 2, 3));
  int rounds = 0;
  check_trees(fabric, problem, routed(fabric, problem, &rounds));
  CHECK(rounds > 2);
}

TEST_CASE("the router swaps a LUT's inputs only where it may") {
  const Chip chip(4);
  const Fabric fabric = chip.fabric();
  for (const Swap swap : {Swap::kNever, Swap::kWithinPair, Swap::kAny}) {
    const Problem problem = chip.problem(12, 4, swap);
    CHECK((check_trees(fabric, problem, routed(fabric, problem)) > 0) == (swap == Swap::kAny));
  }
}

TEST_CASE("a path that is short of time gets the quick wires") {
  const Chip chip(4);
  const Problem problem = chip.problem(16, GENERATE(5, 6, 7));
  const Tree tree = routed(chip.fabric(), problem).front();
  CHECK(std::ranges::count(tree, Chip::kSlowPs, &Branch::ps) == 0);
}

TEST_CASE("the router says so if a design cannot be routed") {
  const Chip chip(1);
  CHECK_THROWS_WITH(routed(chip.fabric(), chip.problem(40, 8)),
                    "the design is too crowded to route");
}
