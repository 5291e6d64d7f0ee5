#include "engine/play/tools/history.hpp"

#include <algorithm>
#include <utility>

#include "engine/physics/fixed.hpp"

namespace engine {
namespace {

// A run begins with a byte that says how it differs from the one before it in the page. The upper
// half is its length, or 0 if that follows.
enum Difference : std::uint8_t { kChunk = 1, kFirst = 2, kBefore = 4, kAfter = 8 };
constexpr unsigned kLengthUnit = 16;

void write_run(const History::Run& run, const History::Run& last, CodeWriter& code) {
  const int skipped = run.first - (last.first + last.length);
  const bool is_short = run.length < kLengthUnit;
  const unsigned differences =
      (run.chunk != last.chunk ? kChunk : 0) | (skipped != 0 ? kFirst : 0) |
      (run.before != last.before ? kBefore : 0) | (run.after != last.after ? kAfter : 0);
  code.put_byte(differences | (is_short ? run.length * kLengthUnit : 0));
  // No run takes less than two bytes, which bounds how many a page has.
  if (!is_short || differences == 0) code.put(run.length);
  if ((differences & kChunk) != 0) {
    for (const Axis axis : kAxes) code.put_signed(run.chunk.*axis - last.chunk.*axis);
  }
  if ((differences & kFirst) != 0) code.put_signed(skipped);
  if ((differences & kBefore) != 0) code.put(run.before);
  if ((differences & kAfter) != 0) code.put(run.after);
}

// `run` is the one before.
void read_run(History::Run& run, CodeReader& code) {
  const unsigned heading = code.byte();
  run.first += run.length;
  run.length = heading / kLengthUnit;
  if (run.length == 0 || heading % kLengthUnit == 0) run.length = code.number();
  if ((heading & kChunk) != 0) {
    for (const Axis axis : kAxes) run.chunk.*axis += code.signed_number();
  }
  if ((heading & kFirst) != 0) run.first += code.signed_number();
  if ((heading & kBefore) != 0) run.before = code.contents();
  if ((heading & kAfter) != 0) run.after = code.contents();
}

}  // namespace

History::History(Arena room) : pages_(room.take<Page>(room.bytes_left() / sizeof(Page))) {}

void History::clear() {
  unused_ = 0;
  done_ = undone_ = free_ = {};
  action_wanted_ = overflowed_ = false;
  run_.length = 0;
  last_.reset();
}

void History::push(Stack& stack, Index index) {
  pages_[index].below = stack.top;
  pages_[index].above = kNone;
  (stack.top == kNone ? stack.bottom : pages_[stack.top].above) = index;
  stack.top = index;
}

History::Index History::pop(Stack& stack) {
  const Index index = std::exchange(stack.top, pages_[stack.top].below);
  (stack.top == kNone ? stack.bottom : pages_[stack.top].above) = kNone;
  return index;
}

void History::begin_action(std::uint8_t dimension) {
  flush();
  action_wanted_ = true;
  dimension_ = dimension;
}

[[gnu::hot]] void History::note(const Int3& cell, const Contents& before, const Contents& after,
                                std::uint8_t dimension) {
  const Int3 chunk = cell >> kChunkBits;
  const auto index = static_cast<std::uint16_t>(index_in_chunk(cell));
  if (run_.length != 0 && index == run_.first + run_.length && chunk == run_.chunk &&
      before == run_.before && after == run_.after && dimension == dimension_) {
    ++run_.length;
    return;
  }
  flush();
  if (action_wanted_ && dimension == dimension_) {
    while (undone_.top != kNone) push(free_, pop(undone_));
    add_page();
    pages_[done_.top].begins_action = true;
    action_wanted_ = overflowed_ = false;
  }
  if (done_.top == kNone || pages_[done_.top].dimension != dimension) return;
  dimension_ = dimension;
  run_ = {chunk, index, 1, before, after};
}

void History::flush() {
  if (run_.length == 0) return;
  if (!fits_in_top_page(run_) && add_page()) fits_in_top_page(run_);
  run_.length = 0;
}

// If it does, it is written there.
bool History::fits_in_top_page(const Run& run) {
  if (!last_) return false;
  Page& page = pages_[done_.top];
  CodeWriter code(page.bytes, page.size);
  write_run(run, *last_, code);
  if (code.overflowed()) return false;
  page.size = static_cast<std::uint8_t>(code.size());
  last_ = run;
  return true;
}

// False if the action that needs it has had to be forgotten.
bool History::add_page() {
  if (free_.top == kNone && unused_ < pages_.size()) push(free_, unused_++);
  if (free_.top == kNone) forget_oldest_action();
  if (done_.top == kNone && !action_wanted_) {
    clear();
    overflowed_ = true;
    return false;
  }
  push(done_, pop(free_));
  Page& page = pages_[done_.top];
  page.size = 0;
  page.dimension = dimension_;
  page.begins_action = false;
  last_.emplace();
  return true;
}

void History::forget_oldest_action() {
  do {
    const Index index = std::exchange(done_.bottom, pages_[done_.bottom].above);
    push(free_, index);
  } while (done_.bottom != kNone && !pages_[done_.bottom].begins_action);
  (done_.bottom == kNone ? done_.top : pages_[done_.bottom].below) = kNone;
}

void History::join_newest() {
  Index index = done_.top;
  while (index != kNone && !pages_[index].begins_action) index = pages_[index].below;
  if (index == done_.bottom) return clear();
  pages_[index].begins_action = false;
}

std::optional<std::uint8_t> History::next_dimension(Direction direction) {
  flush();
  action_wanted_ = false;
  const Index index = direction == Direction::kBack ? done_.top : undone_.top;
  return index != kNone ? std::optional(pages_[index].dimension) : std::nullopt;
}

bool History::turn_page(Direction direction, Runs& runs) {
  const bool back = direction == Direction::kBack;
  const Index index = pop(back ? done_ : undone_);
  push(back ? undone_ : done_, index);
  last_.reset();

  const Page& page = pages_[index];
  CodeReader code(std::span(page.bytes).first(page.size));
  runs.clear();
  for (Run run; !code.ended(); runs.add(run)) read_run(run, code);
  if (back) return !page.begins_action;
  return undone_.top != kNone && !pages_[undone_.top].begins_action;
}

}  // namespace engine
