// How the Loader shows the window the cells that have changed. All of it is done between frames.
#include <utility>

#include "engine/world/loader.hpp"

namespace engine {
namespace {

// The work of showing changes, in cells patched. What is left waits for the next follow().
constexpr int kEffortPerFollow = 420;
constexpr int kEffortOfWidening = 100;
constexpr int kEffortOfReplacing = 500;

// Each takes as long as two patches.
constexpr int kGuessesPerFollow = 8;

}  // namespace

// The player's edits are all shown at once. The other changes take turns.
void Loader::show_changes() {
  const std::span<OpenChunk> chunks = edited_.all();
  int effort = kEffortPerFollow;
  guesses_left_ = kGuessesPerFollow;
  bool any_left = false;
  for (std::size_t n = 0, number = next_to_show_; n < chunks.size(); ++n, ++number) {
    if (number == chunks.size()) number = 0;
    OpenChunk& chunk = chunks[number];
    if (chunk.unshown.empty()) continue;
    if (std::exchange(chunk.show_now, false)) {
      effort -= show(chunk, INT_MAX);
      light_.hurry();
    } else if (effort > 0) {
      effort -= show(chunk, effort);
    }
    if (!chunk.unshown.empty() && !std::exchange(any_left, true)) next_to_show_ = number;
  }
  if (!any_left) edited_.note_all_shown();
}

// Returns the effort that it took.
[[gnu::section(".text.patches")]] int Loader::show(OpenChunk& chunk, int effort) {
  const ChunkAddress& address = chunk.address;
  if (!pristine_) {
    if (address.ring == 0) built_top_ = std::max(built_top_, (address.at.y + 1) * kChunkSide);
    if (job_.address() == address) job_.cancel();
    if (address.ring == kStoredRings - 1) note_stale(address);
  }
  const Stack& stack = stack_of(address);
  const bool is_present = ((stack.handled ^ stack.refused) & layer_bit(address.at.y)) != 0;
  if (pristine_ || !is_present || !wants(address)) {
    chunk.unshown = {};
    return 1;
  }
  int spent = 0;
  light::FaceTally changed;
  bool patched = effort < kEffortOfReplacing || chunk.unshown.size() <= kEffortOfReplacing;
  while (patched && spent < effort && !chunk.unshown.empty()) {
    const unsigned index = chunk.unshown.take();
    const Contents contents = contents_of(*chunk.data, index);
    const Window::Patch patch = window_.patch(address, index, contents);
    changed.add(index / 32, 1U << index % 32);
    if (guesses_left_ > 0 && address.ring == 0 && contents.cube == kAir) {
      --guesses_left_;
      light_.guess_at(address, index);
    }
    patched = patch != Window::Patch::kNoRoom;
    spent += patch == Window::Patch::kWidened ? kEffortOfWidening : 1;
  }
  if (patched) {
    window_.finish_patches(address);
    light_.note_change(address, changed.faces());
    return spent;
  }
  replace(chunk);
  return spent + kEffortOfReplacing;
}

void Loader::replace(OpenChunk& chunk) {
  chunk.unshown = {};
  window_.evict(chunk.address);
  edit_packer_.start(*chunk.data);
  while (!edit_packer_.step()) {
  }
  admit(chunk.address, std::nullopt, edit_packer_.chunk());
  if ((stack_of(chunk.address).refused & layer_bit(chunk.address.at.y)) == 0) return;
  light_.evict(chunk.address);
  normals_.evict(chunk.address);
}

// The far chunks over a change are made again once the last stored ring has moved, or at once if
// that ring does not hold it.
void Loader::note_stale(const ChunkAddress& changed) {
  for (ChunkAddress far = changed.parent(); far.ring <= last_ring_; far = far.parent()) {
    if (job_.address() == far) job_.cancel();
    if (!wants(far)) continue;
    stack_of(far).stale |= layer_bit(far.at.y);
    any_stale_ = true;
  }
  stale_shows_ = stale_shows_ || !wants(changed);
}

void Loader::evict_stale() {
  any_stale_ = idle_ = false;
  for (int number = kStoredRings; number < ring_count_; ++number) {
    Ring& ring = rings_[number];
    ring.cursor = 0;
    for (int place = 0; place < kColumnsPerRing; ++place) {
      Stack& stack = ring.stacks[place];
      const unsigned stale = std::exchange(stack.stale, 0) & stack.handled;
      evict_layers(number, place, stale);
      stack.handled &= ~stale;
      stack.refused &= ~stale;
    }
  }
}

}  // namespace engine
