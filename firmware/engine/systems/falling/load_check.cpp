#include "engine/systems/falling/load_check.hpp"

#include <algorithm>

#include "engine/systems/falling/strength.hpp"

namespace engine {
namespace {

constexpr auto kNone = Cluster::kNone;
// More than any stack holds, and little enough to add up.
constexpr int kCrushing = 1 << 24;

bool is_built(const Cluster::Node& node) { return (node.block & kBuilt) != 0; }

}  // namespace

void LoadCheck::start(std::span<const Int3> cells, std::span<const int> impacts) {
  cluster_.clear();
  by_reach_.clear();
  cells_ = cells;
  impacts_ = impacts;
  stage_ = Stage::kSeed;
  cursor_ = gathered_ = 0;
}

unsigned LoadCheck::steps_in_stage() const {
  switch (stage_) {
    case Stage::kSeed: return cells_.size();
    case Stage::kGather: return cluster_.size() < 2 * kLargestPiece ? cluster_.size() : 0;
    case Stage::kReach:
    case Stage::kWeigh: return by_reach_.size();
    default: return cluster_.size();
  }
}

bool LoadCheck::step() {
  if (cursor_ >= steps_in_stage()) {
    stage_ = static_cast<Stage>(static_cast<int>(stage_) + 1);
    cursor_ = 0;
    return stage_ == Stage::kDone;
  }
  const auto at = static_cast<Index>(cursor_);
  if (stage_ == Stage::kSeed && !cluster_.can_look_round(cells_[at])) return false;
  const bool looks_round = stage_ == Stage::kGather && is_built(cluster_[at]);
  if (looks_round && !cluster_.can_look_round(cluster_[at].cell)) return false;
  ++cursor_;
  switch (stage_) {
    case Stage::kSeed: seed(at); break;
    case Stage::kGather: gather(at); break;
    case Stage::kAnchor: anchor(at); break;
    case Stage::kReach:
      for (const Index neighbour : cluster_[by_reach_[at]].neighbours) {
        reach(neighbour, burdens_[by_reach_[at]].reach + 1);
      }
      break;
    case Stage::kWeigh: weigh(by_reach_[by_reach_.size() - 1 - at]); break;
    default:
      if (burdens_[at].reach == kUnreached) loose_.add(cluster_[at].cell);
  }
  return false;
}

void LoadCheck::note_new_nodes(Index first) {
  std::fill(burdens_.begin() + first, burdens_.begin() + cluster_.size(), Burden{});
}

void LoadCheck::seed(unsigned number) {
  const Index first = cluster_.size(), struck = cluster_.take_in(cells_[number]);
  for (const Int3& face : kFaces) cluster_.take_in(cells_[number] + face);
  note_new_nodes(first);
  if (struck != kNone) burdens_[struck].weight += impacts_[number];
}

void LoadCheck::gather(Index index) {
  const Index first = cluster_.size();
  if (is_built(cluster_[index])) cluster_.take_in_neighbours(index);
  note_new_nodes(first);
  gathered_ = index + 1;
}

// What lies beyond the search is taken to hold.
void LoadCheck::anchor(Index index) {
  if (index >= gathered_ || !is_built(cluster_[index])) reach(index, 0);
}

// A block, and all that stands on it.
void LoadCheck::reach(Index index, std::uint16_t steps) {
  for (; index != kNone && burdens_[index].reach == kUnreached;
       index = cluster_[index].neighbours[kAbove]) {
    burdens_[index].reach = steps;
    by_reach_.add(index);
  }
}

LoadCheck::Index LoadCheck::next_in_stack(Index index, unsigned face) const {
  const Index next = cluster_[index].neighbours[face];
  return next != kNone && burdens_[next].reach == burdens_[index].reach ? next : kNone;
}

// Calls `visit(member, support)` for each face that holds the stack up.
void LoadCheck::for_each_support(Index foot, auto visit) const {
  for (Index member = foot; member != kNone; member = next_in_stack(member, kAbove)) {
    for (const Index neighbour : cluster_[member].neighbours) {
      if (neighbour != kNone && burdens_[neighbour].reach < burdens_[foot].reach) {
        visit(member, neighbour);
      }
    }
  }
}

// The farthest come first, so a stack has all of its load by now.
void LoadCheck::weigh(Index foot) {
  if (burdens_[foot].reach == 0 || next_in_stack(foot, kBelow) != kNone) return;
  const auto strength = [this](Index index) { return strength_of(types_[cluster_[index].block]); };
  int weight = 0, moment = 0;
  Index top = foot;
  for (Index member = foot; member != kNone; member = next_in_stack(member, kAbove)) {
    weight = std::min(weight + burdens_[member].weight + strength(member).weight, kCrushing);
    moment = std::min(moment + burdens_[member].moment, kCrushing);
    top = member;
  }
  moment += weight;

  int faces = 0, hold = 0;
  for_each_support(foot, [&](Index member, Index support) {
    const int own = strength(member).moment;
    const Block other = cluster_[support].block;
    const bool may_be_weaker = (other & kBuilt) != 0 && other != cluster_[member].block;
    hold += may_be_weaker ? std::min(own, strength(support).moment) : own;
    ++faces;
  });
  if (moment <= hold) {
    return for_each_support(foot, [&](Index, Index support) {
      burdens_[support].weight += weight / faces;
      burdens_[support].moment += moment / faces;
    });
  }
  // Whatever hangs under it goes too, or it would have nowhere to fall.
  for (Index index = top; index != kNone; index = cluster_[index].neighbours[kBelow]) {
    loose_.add(cluster_[index].cell);
  }
}

}  // namespace engine
