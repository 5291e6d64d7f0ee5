// Double buffering: the raycaster draws one picture while the display shows the other.
#pragma once

#include <cstdint>
#include <optional>
#include <utility>

#include "engine/base/arena.hpp"
#include "engine/protocol/messages.hpp"
#include "engine/render/auto_resolution.hpp"
#include "game/insets/insets.hpp"
#include "gen/regs.hpp"

namespace game {

// Between frames, raycaster.target holds the address of the picture that is not being shown.
class Presenter {
 public:
  enum class State : std::uint8_t { kReady, kDrawing, kFlipping };

  // Whether this board has room for native pictures.
  static bool can_be_native();
  // What it takes from the arena.
  static std::size_t bytes();

  explicit Presenter(engine::Arena& arena);

  // Catches up with the hardware, and hands a finished picture to the display.
  State poll();
  // When ready: whether the next frame is to be native. It must be half unless can_be_native().
  bool choose(engine::Resolution resolution);
  // When ready, and with the raycaster's other registers set. The window took `patching` CPU
  // clocks to bring up to date, which no frame can overlap, though they may have passed in a flip.
  void draw(bool native, std::uint32_t patching);
  // What is drawn over the frame that was begun last.
  Insets& insets() { return insets_; }
  // The bits of system.irq_pending that tell when poll() has something to do.
  std::uint32_t awaited_events() const;

  // The next frame is not expected to follow straight on.
  void pause() { shown_at_.reset(); }

  // Frames that were shown a refresh later than the raycaster's own time would have allowed.
  unsigned late_frames() const { return late_frames_; }
  // Of the frame begun last.
  bool native() const { return native_; }
  // Whether the last frame took less than half of a refresh, with its preparing.
  bool was_quick() const { return was_quick_; }
  State state() const { return state_; }
  unsigned frames_drawn() const { return frames_drawn_; }
  const engine::FrameCost& last_cost() const { return last_cost_; }
  // Of the frames since the last call.
  engine::FrameTimes take_times() { return std::exchange(times_, {}); }

 private:
  void flip();
  void judge_lateness();

  std::uint32_t front_;
  std::uint32_t back_;
  Insets insets_;
  State state_ = State::kReady;
  bool native_ = false;
  bool automatic_ = false;
  bool was_quick_ = false;
  engine::AutoResolution auto_resolution_;
  std::uint32_t ready_at_ = 0;   // timer.time_low
  std::uint32_t preparing_ = 0;  // CPU clocks from then until the frame was started
  unsigned frames_drawn_ = 0;
  unsigned late_frames_ = 0;
  std::optional<std::uint32_t> shown_at_;  // display.refreshes when the last frame was handed over
  engine::FrameCost last_cost_;
  engine::FrameTimes times_;
};

}  // namespace game
