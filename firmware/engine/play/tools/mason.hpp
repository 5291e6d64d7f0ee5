// Changes cells for the tools: quickly, and at a pace that makes no frame late.
#pragma once

#include <utility>

#include "engine/play/tools/cell_box.hpp"
#include "engine/play/tools/journal.hpp"

namespace engine {

class Mason {
 public:
  // Work is counted in cells looked at, and not in clocks, so a tick does the same on any machine.
  static constexpr int kEffortOfChange = 10;
  static constexpr int kEffortPerSlice = 480;  // between two pauses
  static constexpr int kEffortPerTick = 3840;

  Mason(Simulation& its_simulation, Journal& its_journal)
      : simulation(its_simulation), grid(simulation.grid), journal(its_journal) {}

  // Whether a job may do a little more before it returns.
  bool can_go_on() const { return effort_ < kEffortPerSlice && !grid.stalled() && !refused_; }
  void spend(int effort) { effort_ += effort; }
  // With the changes so far. Asking as each tick begins saves waiting in the middle of it.
  bool has_window_caught_up();
  // Returns the effort that it took.
  int end_slice() { return std::exchange(effort_, 0); }
  // Whether the world has refused a change, for want of room in the flash.
  bool was_refused() const { return refused_; }
  // Between two jobs.
  void rest() {
    effort_ = 0;
    refused_ = false;
  }

  // Each returns false if it must be called again. The first two note the change in the journal.

  bool put(const Int3& cell, const Contents& contents);
  // For a cell of a box that is changed all through. Liquids hear only of its surface.
  bool put(const Int3& cell, const Contents& contents, const CellBox& box);
  bool restore(const Int3& cell, const Contents& contents);

  // For a block that the player is going to put down. See Preferences::natural_types_placed.
  void note_chosen(Block block);

  Simulation& simulation;
  Grid& grid;
  Journal& journal;

 private:
  enum class Liquids : std::uint8_t { kAreNotTold, kHearIfInvolved, kHear };

  bool write(Changed& change, Liquids liquids);
  bool put(const Int3& cell, const Contents& contents, Liquids liquids);
  bool is_liquid(Block cube) const { return cube != kAir && !grid.is_solid(cube); }
  bool has_liquid_outside(const Int3& cell, const CellBox& box);

  int effort_ = 0;
  bool refused_ = false;
  unsigned unshown_ = 0;  // changes that the window may not have yet
};

}  // namespace engine
