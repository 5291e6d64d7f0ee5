#include "tools/fpga/placer/tolls.hpp"

#include <algorithm>

namespace placer {
namespace {

// A toll changes by this at each revision, for each share of wires beyond those that are easy.
constexpr float kRate = 0.2F;
constexpr float kDearest = 4;

}  // namespace

Tolls::Tolls(Point farthest, float easy_wires)
    : columns_(farthest.x + 2),
      easy_wires_(easy_wires),
      demand_(index(0, farthest.y + 2)),
      tolls_(demand_),
      sums_(demand_) {}

void Tolls::count(const Box& box, float wires) {
  const auto width = static_cast<float>(box.most.x - box.least.x),
             height = static_cast<float>(box.most.y - box.least.y);
  const float share = wires / ((width + 1) * (height + 1));
  const auto add = [&](int x, int y, float sign) {
    demand_[index(x, y)][0] += sign * share * width;
    demand_[index(x, y)][1] += sign * share * height;
  };
  add(box.least.x, box.least.y, 1);
  add(box.most.x + 1, box.least.y, -1);
  add(box.least.x, box.most.y + 1, -1);
  add(box.most.x + 1, box.most.y + 1, 1);
}

void Tolls::accumulate(Grid& grid) const {
  for (const int axis : {0, 1}) {
    for (std::size_t at = 0; at < grid.size(); ++at) {
      if (at % columns_ != 0) grid[at][axis] += grid[at - 1][axis];
    }
    for (std::size_t at = columns_; at < grid.size(); ++at)
      grid[at][axis] += grid[at - columns_][axis];
  }
}

// The router can go a little way round, so a tile counts together with its neighbours.
float Tolls::revise() {
  accumulate(demand_);
  float busiest = 0;
  for (std::size_t at = columns_ + 1; at + columns_ + 1 < demand_.size(); ++at) {
    for (const int axis : {0, 1}) {
      float wires = 0;
      for (const std::size_t row : {at - columns_, at, at + columns_}) {
        wires += (demand_[row - 1][axis] + demand_[row][axis] + demand_[row + 1][axis]) / 9;
      }
      busiest = std::max(busiest, wires);
      float& toll = tolls_[at + columns_ + 1][axis];
      toll = std::clamp(toll + kRate * (wires / easy_wires_ - 1), 0.0F, kDearest);
    }
  }
  std::ranges::fill(demand_, Grid::value_type{});
  sums_ = tolls_;
  accumulate(sums_);
  return busiest;
}

}  // namespace placer
