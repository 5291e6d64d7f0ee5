#include "engine/simulation/update_queue.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace engine {
namespace {

// How long an update that no player is near sleeps before it is looked at again.
constexpr std::uint16_t kTicksPerNap = kTicksPerSecond;
// Of the budget: between pauses, which is about a millisecond of the soft CPU, and in a lane's
// turn, which is long enough to be worth fetching its code.
constexpr int kBudgetInARow = 64, kBudgetInATurn = 32;

}  // namespace

void UpdateQueue::clear() {
  for (Lane& lane : lanes_.items()) {
    lane.due = {};
    lane.size = 0;
    lane.begun = false;
  }
  busy_lanes_ = 0;
  turn_ = 0;
  wheel_.fill({});
  by_cell_.fill(kNone);
  for (Index index = 0; index < kCapacity; ++index) entries_[index].next = index + 1;
  free_ = size_ = 0;
}

UpdateQueue::Index& UpdateQueue::first_alike(const Int3& cell) {
  return by_cell_[(static_cast<std::uint32_t>(cell.x) + 19U * cell.z + 367U * cell.y) %
                  by_cell_.size()];
}

void UpdateQueue::append(Chain& chain, Index index) {
  entries_[index].next = kNone;
  (chain.last == kNone ? chain.first : entries_[chain.last].next) = index;
  chain.last = index;
}

void UpdateQueue::place(Index index, std::uint16_t delay) {
  Entry& entry = entries_[index];
  entry.due = now_ + delay;
  if (delay != 0) return append(wheel_[entry.due % kWheelTicks], index);
  Lane& lane = lane_of(entry.kind);
  append(lane.due, index);
  ++lane.size;
  busy_lanes_ |= bit_of(entry.kind);
}

bool UpdateQueue::add(UpdateKind kind, const Update& update, std::uint8_t dimension,
                      std::uint16_t delay) {
  if (size_ == kCapacity) return false;
  ++size_;
  const Index index = std::exchange(free_, entries_[free_].next);
  Entry& entry = entries_[index];
  entry.update = update;
  entry.kind = kind;
  entry.dimension = dimension;
  entry.next_alike = std::exchange(first_alike(update.cell), index);
  place(index, delay);
  return true;
}

[[gnu::hot, gnu::flatten]] bool UpdateQueue::schedule(UpdateKind kind, const Update& update,
                                                      std::uint16_t delay) {
  const bool is_nearly_full = size_ >= kCapacity - kPlacesKept;
  if (is_nearly_full && lane_of(kind).whereabouts == Whereabouts::kNearPlayers) return false;
  return add(kind, update, dimension_, delay);
}

[[gnu::hot]] bool UpdateQueue::schedule_once(UpdateKind kind, const Update& update,
                                             std::uint16_t delay) {
  const Lane& lane = lane_of(kind);
  const Index begun = lane.begun ? lane.due.first : kNone;
  for (Index at = first_alike(update.cell); at != kNone; at = entries_[at].next_alike) {
    const Entry& entry = entries_[at];
    if (entry.update == update && entry.kind == kind && entry.dimension == dimension_ &&
        at != begun) {
      return true;
    }
  }
  return schedule(kind, update, delay);
}

UpdateQueue::Index UpdateQueue::take_head(Lane& lane) {
  const Index index = std::exchange(lane.due.first, entries_[lane.due.first].next);
  if (--lane.size == 0) {
    lane.due = {};
    busy_lanes_ &= ~bit_of(entries_[index].kind);
  }
  lane.begun = false;
  return index;
}

void UpdateQueue::release(Index index) {
  Entry& entry = entries_[index];
  Index* link = &first_alike(entry.update.cell);
  while (*link != index) link = &entries_[*link].next_alike;
  *link = entry.next_alike;
  entry.next = std::exchange(free_, index);
  --size_;
}

void UpdateQueue::begin_tick() {
  budget_ = kBudget;
  pause_at_ = kBudget - kBudgetInARow;
  turn_ends_at_ = kBudget;
  closed_lanes_ = 0;
  Index at = std::exchange(wheel_[++now_ % kWheelTicks], {}).first;
  while (at != kNone) {
    const Index index = std::exchange(at, entries_[at].next);
    place(index, entries_[index].due - now_);
  }
}

[[gnu::hot, gnu::flatten]] bool UpdateQueue::run() {
  while (budget_ > 0) {
    const std::uint32_t ready = busy_lanes_ & ~closed_lanes_;
    if (ready == 0) break;
    if (budget_ <= turn_ends_at_ || (ready >> turn_ & 1) == 0) {
      const std::uint32_t later = ready >> turn_ >> 1 << 1 << turn_;
      turn_ = std::countr_zero(later != 0 ? later : ready);
      turn_ends_at_ = budget_ - kBudgetInATurn;
    }
    if (budget_ <= pause_at_) {
      pause_at_ = budget_ - kBudgetInARow;
      grid_.pause();
    }
    if (grid_.stalled() || !run_head(lanes_[turn_])) return false;
  }
  return true;
}

bool UpdateQueue::run_head(Lane& lane) {
  const Entry& head = entries_[lane.due.first];
  const bool may_sleep = lane.whereabouts == Whereabouts::kNearPlayers && !lane.begun;
  if (head.dimension != dimension_ || (may_sleep && !entities_.keeps_awake(head.update.cell))) {
    place(take_head(lane), kTicksPerNap);
  } else {
    lane.begun = true;
    const Verdict verdict = lane.handler(lane.owner, head.update);
    if (grid_.stalled()) return false;
    if (verdict == Verdict::kNextTick) closed_lanes_ |= bit_of(head.kind);
    if (verdict == Verdict::kDone) release(take_head(lane));
  }
  --budget_;
  return true;
}

void UpdateQueue::add_to(Digest& digest) const {
  for_each([&digest](const Saved& saved) {
    digest.add_cell(saved.update.cell);
    digest.add(saved.update.detail, saved.number, saved.dimension, saved.delay);
  });
}

void UpdateQueue::restore(const Saved& saved) {
  const auto lane = std::ranges::find(lanes_.items(), saved.number, &Lane::number);
  if (lane == lanes_.items().end() || !is_within(saved.update.cell, kWorldReach + kChunkSide))
    return;
  add(static_cast<UpdateKind>(lane - lanes_.items().begin()), saved.update, saved.dimension,
      saved.delay);
}

}  // namespace engine
