#include "tools/fpga/router/search.hpp"

#include <algorithm>
#include <limits>
#include <ranges>

namespace router {
namespace {

constexpr float kNoWay = std::numeric_limits<float>::infinity();
constexpr float kPsPerRoad = 250;
// Above 1, the search hurries towards the pin, and may miss a slightly cheaper way.
constexpr float kHaste = 1.25F;
// A large tree is only left from within so many tiles of its nearest wire's distance.
constexpr int kLargeTree = 64, kFartherTiles = 6;

int tiles_between(Place one, Place other) {
  return std::abs(one.x - other.x) + std::abs(one.y - other.y);
}

}  // namespace

Search::Search(const Fabric& fabric, const Lookahead& lookahead, const Market& market)
    : fabric_(fabric), lookahead_(lookahead), market_(market), visits_(fabric.size()) {}

float Search::cost_of(Wire wire, const Link& link) const {
  return per_ps_ * static_cast<float>(link.ps + link.ps_per_load) + per_price_ * market_.cost(wire);
}

float Search::remaining(Wire wire) const {
  const auto [roads, ps] = lookahead_.between(fabric_.place(wire), goal_);
  return least_exit_ + kHaste * (per_ps_ * ps + per_price_ * roads);
}

// Walks back from the pin as far as the roads, and the tree, which is marked by then.
void Search::find_exits(Pin pin) {
  exits_.assign(1, {pin.wire, kNone, 0});
  least_exit_ = kNoWay;
  for (int i = 0; i < std::ssize(exits_); ++i) {
    const Exit exit = exits_[i];
    visits_[exit.wire].exit_search = search_;
    if (fabric_.is_road(exit.wire) || visits_[exit.wire].search == search_) {
      least_exit_ = std::min(least_exit_, exit.cost);
      continue;
    }
    for (const Link& link : fabric_.into(exit.wire)) {
      if (link.swap <= pin.swap) {
        exits_.push_back({link.other, i, exit.cost + cost_of(exit.wire, link)});
      }
    }
  }
}

void Search::reach(Wire wire, int from, float cost) {
  Visit& visit = visits_[wire];
  visit.search = search_;
  visit.cost = cost;
  visit.from = from;
  if (visit.exit_search == search_) {
    for (int i = 0; i < std::ssize(exits_); ++i) {
      if (exits_[i].wire != wire || cost + exits_[i].cost >= best_cost_) continue;
      best_cost_ = cost + exits_[i].cost;
      best_exit_ = i;
    }
  }
  const float estimate = cost + remaining(wire);
  if (estimate >= best_cost_ || fabric_.onward(wire).empty()) return;
  open_.push_back({estimate, wire});
  std::push_heap(open_.begin(), open_.end());
}

void Search::start_from(const Tree& tree) {
  int within = std::numeric_limits<int>::max();
  const auto distance = [&](const Branch& branch) {
    return tiles_between(fabric_.place(branch.wire), goal_);
  };
  if (tree.size() > kLargeTree) {
    within = kFartherTiles + std::ranges::min(tree | std::views::transform(distance));
  }
  for (int i = 0; i < std::ssize(tree); ++i) {
    // The source is always tried: it may be the quicker start, or the only one.
    if (i == 0 || distance(tree[i]) <= within)
      reach(tree[i].wire, ~i, per_ps_ * tree[i].arrival_ps);
  }
}

void Search::grow(Tree& tree) const {
  std::vector<Wire> way;
  Wire wire = exits_[best_exit_].wire;
  for (; visits_[wire].from >= 0; wire = visits_[wire].from) way.push_back(wire);
  std::ranges::reverse(way);
  for (int i = exits_[best_exit_].next; i != kNone; i = exits_[i].next) {
    way.push_back(exits_[i].wire);
  }
  int parent = ~visits_[wire].from;
  for (const Wire next : way) {
    const Link& link = *std::ranges::find(fabric_.into(next), tree[parent].wire, &Link::other);
    const float arrival = tree[parent].arrival_ps + static_cast<float>(link.ps + link.ps_per_load);
    tree.push_back({next, parent, link.ps, link.ps_per_load, arrival});
    parent = static_cast<int>(tree.size()) - 1;
  }
}

bool Search::connect(Tree& tree, Pin pin, float urgency) {
  ++search_;
  goal_ = fabric_.place(pin.wire);
  per_ps_ = urgency / kPsPerRoad;
  per_price_ = 1 - urgency;
  best_cost_ = kNoWay;
  open_.clear();
  // No way may enter the tree, since each of its wires has a driver.
  for (int i = 0; i < std::ssize(tree); ++i) visits_[tree[i].wire] = {search_, 0, ~i};
  find_exits(pin);
  start_from(tree);

  while (!open_.empty() && open_.front().estimate < best_cost_) {
    const Wire wire = open_.front().wire;
    std::pop_heap(open_.begin(), open_.end());
    open_.pop_back();
    const float so_far = visits_[wire].cost;
    for (const Link& link : fabric_.onward(wire)) {
      const Visit& visit = visits_[link.other];
      const float cost = so_far + cost_of(link.other, link);
      if (visit.search != search_ || (visit.from >= 0 && cost < visit.cost)) {
        reach(link.other, wire, cost);
      }
    }
  }
  if (best_cost_ == kNoWay) return false;
  grow(tree);
  return true;
}

}  // namespace router
