#include "engine/systems/falling/stress.hpp"

#include <algorithm>

namespace engine {
namespace {

// One check serves every disturbance of a kind within this many blocks of the oldest.
constexpr int kSharedReach = 12;
constexpr int kHardestImpact = 1 << 16;

}  // namespace

void Stress::note(const Disturbance& disturbance) {
  // Gaps come first if there is no room, since a block would else be left in the air.
  if (disturbance.gap || disturbances_.size() < kMostDisturbances / 2) {
    disturbances_.add(disturbance);
  }
}

void Stress::work(int steps) {
  if (check_ == Check::kNone) begin_check();
  for (; steps > 0 && check_ != Check::kNone; --steps) {
    if (check_ == Check::kConnection ? connection_.step() : load_.step()) end_check();
  }
}

void Stress::begin_check() {
  if (disturbances_.empty() || !loose_.empty()) return;
  const std::span<Disturbance> waiting = disturbances_.items();
  const auto gap = std::ranges::find(waiting, true, &Disturbance::gap);
  const Disturbance oldest = gap != waiting.end() ? *gap : waiting.front();
  cells_.clear();
  impacts_.clear();
  for (Disturbance& next : waiting) {
    next.in_check = next.gap == oldest.gap && are_within(next.cell, oldest.cell, kSharedReach);
    if (!next.in_check) continue;
    cells_.add(next.cell);
    impacts_.add(next.impact);
  }
  check_ = oldest.gap ? Check::kConnection : Check::kLoad;
  oldest.gap ? connection_.start(cells_.items()) : load_.start(cells_.items(), impacts_.items());
}

// What still stands round a gap has its load checked next, and a break leaves gaps of its own.
void Stress::end_check() {
  if (check_ == Check::kConnection) {
    for (Disturbance& next : disturbances_.items()) {
      if (next.in_check) next = {next.cell};
    }
  } else {
    disturbances_.remove_if([](const Disturbance& next) { return next.in_check; });
    for (const Int3& cell : loose_.items()) note_gap(cell);
  }
  check_ = Check::kNone;
}

void Stress::clear() {
  disturbances_.clear();
  loose_.clear();
  check_ = Check::kNone;
}

bool Stress::valid() const {
  const auto in_world = [](const Int3& cell) {
    return is_within(cell, kWorldReach + kLargestPiece);
  };
  return std::ranges::all_of(loose_.items(), in_world) &&
         std::ranges::all_of(disturbances_.items(), [&](const Disturbance& next) {
           return in_world(next.cell) && next.impact >= 0 && next.impact <= kHardestImpact;
         });
}

void Stress::add_to(Digest& digest) const {
  digest.add(check_, disturbances_.size(), loose_.size(),
             check_ == Check::kNone ? 0 : cluster_.size());
}

}  // namespace engine
