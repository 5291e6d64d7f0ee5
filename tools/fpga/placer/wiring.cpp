#include "tools/fpga/placer/wiring.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

namespace placer {
namespace {

// A net with more cells spans the chip wherever they are.
constexpr std::size_t kLargestNet = 400;

// A tree through many points is longer than half the perimeter of their box.
float detour(std::size_t cells) {
  return std::max(1.0F, 0.42F + 0.33F * std::sqrt(static_cast<float>(cells)));
}

Point farthest_place(const Problem& problem) {
  Point farthest{static_cast<std::int16_t>(problem.last_column),
                 static_cast<std::int16_t>(std::ranges::max(problem.logic_rows))};
  for (const Group& group : problem.groups) {
    for (const auto [x, y] : group.sites)
      farthest = {std::max(farthest.x, x), std::max(farthest.y, y)};
  }
  return farthest;
}

}  // namespace

Wiring::Wiring(const Problem& problem, std::span<const Point> points, float easy_wires)
    : tolls_(farthest_place(problem), easy_wires), nets_of_(points.size()) {
  for (const Signal& signal : problem.signals) {
    std::set<Cell> cells{signal.driver};
    for (const Sink& sink : signal.sinks) {
      if (sink.wired) cells.insert(sink.cell);
    }
    if (cells.size() < 2 || cells.size() > kLargestNet) continue;
    for (const Cell cell : cells) nets_of_.at(cell).push_back(static_cast<int>(nets_.size()));
    const int first = static_cast<int>(cells_.size());
    cells_.insert(cells_.end(), cells.begin(), cells.end());
    Net& net = nets_.emplace_back(
        Net{{}, detour(cells.size()), 0, 0, first, static_cast<int>(cells_.size())});
    net.box = box_of(net, points);
    net.cost = tolls_.cost(net.box);
  }
}

Box Wiring::box_of(const Net& net, std::span<const Point> points) const {
  Box box{points[cells_[net.first_cell]], points[cells_[net.first_cell]]};
  for (int i = net.first_cell + 1; i < net.end_cell; ++i) {
    const Point point = points[cells_[i]];
    box.least = {std::min(box.least.x, point.x), std::min(box.least.y, point.y)};
    box.most = {std::max(box.most.x, point.x), std::max(box.most.y, point.y)};
  }
  return box;
}

double Wiring::length() const {
  double sum = 0;
  for (const Net& net : nets_) sum += double{net.weight} * net.box.half_perimeter();
  return sum;
}

float Wiring::try_change(std::span<const Cell> moved, std::span<const Point> before,
                         std::span<const Point> after) {
  ++trial_;
  changes_.clear();
  float growth = 0;
  for (const Cell cell : moved) {
    const Point from = before[cell], to = after[cell];
    for (const int index : nets_of_[cell]) {
      Net& net = nets_[index];
      const auto [least, most] = net.box;
      const bool stays_inside = from.x > least.x && from.x < most.x && from.y > least.y &&
                                from.y < most.y && to.x >= least.x && to.x <= most.x &&
                                to.y >= least.y && to.y <= most.y;
      if (stays_inside || std::exchange(net.last_trial, trial_) == trial_) continue;
      const Box box = box_of(net, after);
      const float cost = tolls_.cost(box);
      growth += net.weight * (cost - net.cost);
      changes_.push_back({index, box, cost});
    }
  }
  return growth;
}

void Wiring::keep() {
  for (const auto& [index, box, cost] : changes_) {
    nets_[index].box = box;
    nets_[index].cost = cost;
  }
}

float Wiring::revise_tolls() {
  for (const Net& net : nets_) tolls_.count(net.box, net.weight);
  const float busiest = tolls_.revise();
  for (Net& net : nets_) net.cost = tolls_.cost(net.box);
  return busiest;
}

}  // namespace placer
