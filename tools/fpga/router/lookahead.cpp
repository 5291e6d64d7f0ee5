#include "tools/fpga/router/lookahead.hpp"

#include <limits>
#include <queue>

namespace router {
namespace {

constexpr float kUnreached = std::numeric_limits<float>::infinity();

// From each wire, by Dijkstra's search backwards. It stays within `reach` tiles.
std::vector<float> costs_to(const Fabric& fabric, Wire pin, int reach, auto cost_of) {
  const Place centre = fabric.place(pin);
  std::vector<float> costs(fabric.size(), kUnreached);
  using Entry = std::pair<float, Wire>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
  open.emplace(costs[pin] = 0, pin);
  while (!open.empty()) {
    const auto [cost, wire] = open.top();
    open.pop();
    const Place at = fabric.place(wire);
    if (cost > costs[wire] || std::abs(at.x - centre.x) > reach ||
        std::abs(at.y - centre.y) > reach) {
      continue;
    }
    for (const Link& link : fabric.into(wire)) {
      const float through = cost + cost_of(wire, link);
      if (through < costs[link.other]) open.emplace(costs[link.other] = through, link.other);
    }
  }
  return costs;
}

}  // namespace

Lookahead::Lookahead(const Fabric& fabric, Wire pin)
    : columns_(std::numeric_limits<std::uint16_t>::max()) {
  const Place centre = fabric.place(pin);
  for (Wire wire = 0; wire < fabric.size(); ++wire) {
    const Place at = fabric.place(wire);
    if (at.x == centre.x && at.y == centre.y && fabric.is_road(wire) && columns_[at.kind] == 0) {
      columns_[at.kind] = static_cast<std::uint16_t>(column_count_++);
    }
  }
  table_.assign(index(kReach, kReach, column_count_), {kUnreached, kUnreached});
  measure(fabric, pin, &Distance::roads);
  measure(fabric, pin, &Distance::ps);
}

void Lookahead::measure(const Fabric& fabric, Wire pin, float Distance::* part) {
  constexpr int kDetour = 6;
  const std::vector<float> costs = costs_to(fabric, pin, kReach + kDetour, [&](Wire to, Link link) {
    if (!fabric.is_road(to)) return 0.0F;
    return part == &Distance::ps ? static_cast<float>(link.ps + link.ps_per_load) : 1.0F;
  });
  const Place centre = fabric.place(pin);
  for (Wire wire = 0; wire < fabric.size(); ++wire) {
    const Place at = fabric.place(wire);
    const int x = at.x - centre.x, y = at.y - centre.y;
    if (std::abs(x) > kReach || std::abs(y) > kReach || columns_[at.kind] == 0) continue;
    table_[index(x, y, columns_[at.kind])].*part = costs[wire];
  }
  // A kind that is rare, or that a tile lacks, counts as the best of its tile.
  for (int y = -kReach; y <= kReach; ++y) {
    for (int x = -kReach; x <= kReach; ++x) {
      const std::span tile(&table_[index(x, y, 0)], column_count_);
      float best = std::ranges::min(tile, {}, part).*part;
      if (best == kUnreached) best = static_cast<float>(std::abs(x) + std::abs(y)) * kFarTile.*part;
      for (Distance& distance : tile) {
        if (distance.*part == kUnreached) distance.*part = best;
      }
    }
  }
}

}  // namespace router
