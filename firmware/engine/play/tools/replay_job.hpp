// Undoes or redoes one action.
#pragma once

#include <string_view>

#include "engine/play/tools/mason.hpp"

namespace engine {

class ReplayJob {
 public:
  explicit ReplayJob(History::Direction direction) : direction_(direction) {}

  bool step(Mason& mason);
  // For the player, once it is over.
  std::string_view outcome() const { return outcome_; }

 private:
  enum class Stage : std::uint8_t { kSettling, kBeforeLastPage, kInLastPage };

  bool goes_back() const { return direction_ == History::Direction::kBack; }
  void settle(Mason& mason);
  void restore_cell(Mason& mason);

  History::Direction direction_;
  Stage stage_ = Stage::kSettling;
  unsigned ticks_settling_ = 0;
  std::string_view outcome_;
  History::Runs runs_;
  unsigned runs_done_ = 0;
  unsigned cells_done_ = 0;  // of the next run
};

}  // namespace engine
