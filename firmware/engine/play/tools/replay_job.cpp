#include "engine/play/tools/replay_job.hpp"

namespace engine {

// All that is falling lands first, so that the action holds every block of it.
void ReplayJob::settle(Mason& mason) {
  constexpr unsigned kLongestWait = 120 * kTicksPerSecond;
  Journal& journal = mason.journal;
  if (mason.simulation.is_in_mid_tick() || (!journal.is_calm() && ticks_settling_ < kLongestWait)) {
    if (!mason.simulation.tick()) return;
    ++ticks_settling_;
    return mason.spend(Mason::kEffortPerTick / 4);
  }
  const std::optional<std::uint8_t> dimension = journal.history.next_dimension(direction_);
  stage_ = dimension == journal.dimension() ? Stage::kBeforeLastPage : Stage::kInLastPage;
  if (dimension == journal.dimension()) {
    outcome_ = goes_back() ? "Undone" : "Redone";
  } else if (dimension) {
    outcome_ = "That was done in another dimension";
  } else if (goes_back()) {
    outcome_ = journal.history.has_overflowed() ? "That was too large to undo" : "Nothing to undo";
  } else {
    outcome_ = "Nothing to redo";
  }
}

// No cell comes twice in a run, so only the runs need go backwards.
void ReplayJob::restore_cell(Mason& mason) {
  const History::Run& run = runs_[goes_back() ? runs_.size() - 1 - runs_done_ : runs_done_];
  const Int3 cell = run.chunk * kChunkSide + cell_at_index(run.first + cells_done_);
  if (!mason.restore(cell, goes_back() ? run.before : run.after)) return;
  if (++cells_done_ < run.length) return;
  cells_done_ = 0;
  ++runs_done_;
}

bool ReplayJob::step(Mason& mason) {
  while (mason.can_go_on()) {
    if (stage_ == Stage::kSettling) {
      settle(mason);
    } else if (runs_done_ < runs_.size()) {
      restore_cell(mason);
    } else if (stage_ == Stage::kBeforeLastPage) {
      if (!mason.journal.history.turn_page(direction_, runs_)) stage_ = Stage::kInLastPage;
      runs_done_ = 0;
      mason.spend(2 * runs_.size());
    } else {
      return true;
    }
  }
  return false;
}

}  // namespace engine
