#include "engine/play/tools/journal.hpp"

#include <utility>

namespace engine {
namespace {

// A blast throws a layer in each tick, and the first may be empty.
constexpr unsigned kTicksToExpect = 10;

}  // namespace

void Journal::expect_action() {
  ticks_expecting_ = kTicksToExpect;
  expected_in_collapse_ = !is_calm();
}

void Journal::begin_action(bool in_collapse) {
  ticks_expecting_ = 0;
  tool_is_expected_ = false;
  began_in_collapse_ = in_collapse;
  history.begin_action(dimension());
}

void Journal::reset() {
  history.clear();
  ticks_expecting_ = 0;
  began_in_collapse_ = false;
}

void Journal::move() {
  if (ticks_expecting_ > 0) --ticks_expecting_;
  if (began_in_collapse_ && is_calm()) began_in_collapse_ = false;
}

// A block that one action has loosened may land during the next. Undoing that alone would lose it,
// so the two become one.
[[gnu::hot]] void Journal::hear(const Changed& changed) {
  if (changed.cause == Cause::kWorld || changed.cause == Cause::kTool || is_deaf) return;
  if (ticks_expecting_ > 0 && changed.cause != Cause::kFlow) begin_action(expected_in_collapse_);
  history.note(changed.cell, changed.before, changed.after, dimension());
  const bool only_reshaped = changed.before.custom && changed.after.custom;
  if (changed.cause != Cause::kAftermath || only_reshaped) return;
  if (std::exchange(began_in_collapse_, false)) history.join_newest();
}

}  // namespace engine
