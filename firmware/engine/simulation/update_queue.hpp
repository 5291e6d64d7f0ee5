// The one queue of block updates: things that are to happen to a cell, now or some ticks on.
//
// Each kind of update has a lane, in which those that are due stand in the order that they fell
// due. The lanes take turns until the tick's budget is spent, and the rest go first in the next
// tick. The budget is counted in updates and not in clocks, so a tick does the same on any machine.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

#include "engine/base/list.hpp"
#include "engine/physics/grid.hpp"
#include "engine/simulation/entities.hpp"

namespace engine {

struct Update {
  Int3 cell;
  std::uint16_t detail = 0;  // for its handler to give a meaning

  friend bool operator==(const Update&, const Update&) = default;
};

// What a handler made of an update. If it has stalled the grid, it gets the same one again.
enum class Verdict : std::uint8_t {
  kDone,
  kAgain,     // it stays at the head of its lane, and is run again in this tick if it can be
  kNextTick,  // it stays at the head of its lane, and those behind it wait too
};

// One that has been defined.
enum class UpdateKind : std::uint8_t {};

// Where updates of a kind happen.
enum class Whereabouts : std::uint8_t {
  kNearPlayers,  // any other sleeps until a player comes, so it may go on for ever
  kAnywhere,     // for what soon ends. The last places in the queue are kept for these
};

class UpdateQueue {
 public:
  static constexpr std::uint16_t kCapacity = 2048;
  static constexpr std::uint16_t kPlacesKept = 576;
  // Beyond this many, a system that can do without another leaves the room to those that cannot.
  static constexpr std::uint16_t kCrowd = 896;
  // Each stands for about 700 clocks of the soft CPU.
  static constexpr int kBudget = 208;
  // However much the systems spend on moving their entities, the updates have this much.
  static constexpr int kLeastBudget = 8;
  static constexpr unsigned kMostKinds = 32;

  // An update as it is saved.
  struct Saved {
    Update update;
    std::uint8_t number = 0;  // of its kind
    std::uint8_t dimension = 0;
    std::uint16_t delay = 0;

    void fields(auto&& visit) {
      visit(update.cell.x, update.cell.y, update.cell.z, update.detail, number, dimension, delay);
    }
  };

  UpdateQueue(Grid& grid, const Entities& entities) : grid_(grid), entities_(entities) { clear(); }

  // `Handler` is a member of `Owner` that takes an Update and returns a Verdict. World files store
  // the `number`, so no other kind may ever have it.
  template <auto Handler, typename Owner>
  UpdateKind define(Owner& owner, std::uint8_t number, Whereabouts whereabouts) {
    const auto call = [](void* self, const Update& update) {
      return (static_cast<Owner*>(self)->*Handler)(update);
    };
    lanes_.add({.handler = call, .owner = &owner, .number = number, .whereabouts = whereabouts});
    return static_cast<UpdateKind>(lanes_.size() - 1);
  }

  // It falls due in `delay` ticks, or with 0 at once. False if the queue is full.
  bool schedule(UpdateKind kind, const Update& update, std::uint16_t delay = 0);
  // The same, unless just that update is waiting already, and has not been begun. So a handler may
  // call this before it knows whether it is going to stall.
  bool schedule_once(UpdateKind kind, const Update& update, std::uint16_t delay = 0);

  // For a handler: takes this much more from the budget, for work that is worth so many updates.
  void spend(int updates) { budget_ -= updates; }
  // Gives a lane whose handler has said kNextTick more turns in this one.
  void reopen(UpdateKind kind) { closed_lanes_ &= ~bit_of(kind); }
  unsigned size() const { return size_; }
  bool is_crowded() const { return size_ >= kCrowd; }
  // The same as spend(), for System::move().
  void spend_on_moving(int updates) { budget_ = std::max(budget_ - updates, kLeastBudget); }
  int budget() const { return budget_; }
  // These two are about the updates of a kind that are due, oldest first.
  unsigned count_due(UpdateKind kind) const { return lane_of(kind).size; }
  void for_each_due(UpdateKind kind, auto visit) const {
    for (Index at = lane_of(kind).due.first; at != kNone; at = entries_[at].next) {
      visit(entries_[at].update);
    }
  }
  // For a handler that has dealt with others of its lane along with its own: removes those behind
  // the head for which `dealt_with` is true.
  void remove_behind_head(UpdateKind kind, auto dealt_with);

  // A tick is begin_tick(), and then run() until it returns true. False means a stalled or paused
  // grid.
  void begin_tick();
  bool run();

  void clear();
  // Updates in any other dimension sleep.
  void set_dimension(int w) { dimension_ = static_cast<std::uint8_t>(w); }
  void add_to(Digest& digest) const;
  // Calls `visit` with each as a Saved. Restoring them in that order gives the same queue.
  void for_each(auto visit) const;
  // One of a kind that is not defined, or outside the world, is dropped.
  void restore(const Saved& saved);

 private:
  using Index = std::uint16_t;
  static constexpr Index kNone = UINT16_MAX;
  static constexpr unsigned kWheelTicks = 64;

  struct Entry {
    Update update;
    UpdateKind kind;
    std::uint8_t dimension;
    std::uint16_t due;  // the low bits of its tick
    Index next;         // in its lane, its slot of the wheel, or the free list
    Index next_alike;   // among those with the same hash
  };
  struct Chain {
    Index first = kNone;
    Index last = kNone;
  };
  struct Lane {
    Verdict (*handler)(void* owner, const Update& update) = nullptr;
    void* owner = nullptr;
    std::uint8_t number = 0;
    Whereabouts whereabouts = Whereabouts::kNearPlayers;
    bool begun = false;  // its head has had a turn, and is not done
    std::uint16_t size = 0;
    Chain due{};
  };

  static std::uint32_t bit_of(UpdateKind kind) { return 1U << static_cast<unsigned>(kind); }
  const Lane& lane_of(UpdateKind kind) const { return lanes_[static_cast<unsigned>(kind)]; }
  Lane& lane_of(UpdateKind kind) { return lanes_[static_cast<unsigned>(kind)]; }
  Index& first_alike(const Int3& cell);
  bool add(UpdateKind kind, const Update& update, std::uint8_t dimension, std::uint16_t delay);
  void place(Index index, std::uint16_t delay);
  void append(Chain& chain, Index index);
  Index take_head(Lane& lane);
  void release(Index index);
  bool run_head(Lane& lane);

  Grid& grid_;
  const Entities& entities_;
  List<Lane, kMostKinds> lanes_;
  std::array<Chain, kWheelTicks> wheel_;  // those not yet due, by the low bits of their tick
  std::uint16_t now_ = 0;
  std::uint8_t dimension_ = 0;
  int budget_ = 0;
  // A bit for each lane that has an update due, and for each that has no more turns in this tick.
  std::uint32_t busy_lanes_ = 0;
  std::uint32_t closed_lanes_ = 0;
  unsigned turn_ = 0;  // the lane that has it, or had it last
  // What the budget will be then.
  int turn_ends_at_ = 0;
  int pause_at_ = 0;
  Index free_ = kNone;
  std::uint16_t size_ = 0;
  std::array<Index, 1024> by_cell_;
  std::array<Entry, kCapacity> entries_;
};

void UpdateQueue::remove_behind_head(UpdateKind kind, auto dealt_with) {
  Lane& lane = lane_of(kind);
  Index at = entries_[lane.due.first].next;
  lane.due.last = lane.due.first;
  entries_[lane.due.first].next = kNone;
  while (at != kNone) {
    const Index index = std::exchange(at, entries_[at].next);
    if (!dealt_with(entries_[index].update)) {
      append(lane.due, index);
    } else {
      --lane.size;
      release(index);
    }
  }
}

void UpdateQueue::for_each(auto visit) const {
  const auto visit_chain = [&](const Chain& chain, bool is_due) {
    for (Index at = chain.first; at != kNone; at = entries_[at].next) {
      const Entry& entry = entries_[at];
      visit(Saved{entry.update, lane_of(entry.kind).number, entry.dimension,
                  static_cast<std::uint16_t>(is_due ? 0 : entry.due - now_)});
    }
  };
  for (const Lane& lane : lanes_.items()) visit_chain(lane.due, true);
  for (unsigned ahead = 1; ahead <= kWheelTicks; ++ahead) {
    visit_chain(wheel_[(now_ + ahead) % kWheelTicks], false);
  }
}

}  // namespace engine
