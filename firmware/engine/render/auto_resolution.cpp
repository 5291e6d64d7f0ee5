#include "engine/render/auto_resolution.hpp"

#include <algorithm>
#include <utility>

namespace engine {
namespace {

// In hundredths of a refresh. The gap between the two is the hysteresis.
constexpr int kClimbBelow = 86;
constexpr int kDropAbove = 94;
// A rise in the frames' time is expected to go on for this many more.
constexpr int kFramesAhead = 2;
// In frames. A short spell at native doubles the wait for the next.
constexpr int kShortSpell = 240, kLongestWait = 480;
constexpr std::uint32_t kLongest = 1 << 26;  // so that nothing overflows

}  // namespace

void AutoResolution::note_frame(std::uint32_t drawing, std::uint32_t preparing) {
  const int now = static_cast<int>(std::min(drawing, kLongest));
  const int lost = static_cast<int>(std::min(preparing, kLongest));
  const int before = std::exchange(last_drawing_, now);
  if (native_) {
    const bool first = frames_ == 0;
    if (first) waiting_ = std::clamp((4 * before - now) / 3, 0, kMostWaiting);
    frames_ = std::min(frames_ + 1, kShortSpell);
    const int rise = first ? 0 : std::max(now - before, 0);
    if (lost + now + kFramesAhead * rise <= refresh_ / 100 * kDropAbove) return;
    frames_to_wait_ =
        frames_ < kShortSpell ? std::min(2 * frames_to_wait_, kLongestWait) : kShortestWait;
  } else {
    const int as_native = lost + 4 * (now - waiting_) + waiting_;
    frames_ = as_native < refresh_ / 100 * kClimbBelow ? frames_ + 1 : 0;
    if (frames_ < frames_to_wait_) return;
  }
  native_ = !native_;
  frames_ = 0;
}

}  // namespace engine
