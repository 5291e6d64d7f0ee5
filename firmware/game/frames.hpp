// Starts each frame as soon as the last is shown, and says how much time there is for other work.
#pragma once

#include <cstdint>

#include "game/budget.hpp"
#include "game/hud.hpp"
#include "game/ticker.hpp"

namespace game {

class Frames {
 public:
  using Allowance = engine::World::Allowance;

  Frames(const Context& context, Presenter& presenter, Ticker& ticker);

  // Brings the window up to date if no frame is being drawn, and starts one if it can. Returns
  // whether it was between frames.
  bool poll();
  // Does a short step of the next frame's work, if there is any, and time for it.
  bool prepare(unsigned ticks_behind);
  void draw(const engine::Draw& draw);

  bool is_endless() const { return to_start_ == engine::Draw::kForever; }
  bool is_drawing() const {
    return to_start_ > 0 || presenter_.state() == Presenter::State::kDrawing;
  }
  // Whether poll() is known to have a frame to start.
  bool is_due() const { return to_start_ > 0 && presenter_.state() == Presenter::State::kReady; }
  // None while a frame is due.
  Allowance allowance();
  // The same, or none if poll() cannot be put off for another step.
  Allowance allowance_to_go_on();
  // A tick, up to a pause, can be as long as a step of saving. So it too keeps clear of the blank.
  bool has_time_for_a_tick();
  bool has_time_to_list_after_a_tick(unsigned ticks_behind);

  // Since the last call: the least Loader::whole_reach() of a frame, and the most CPU clocks that
  // bringing the window up to date has taken.
  int take_whole_reach() { return std::exchange(whole_reach_, engine::Loader::kFarthestChecked); }
  std::uint32_t take_window_cycles() { return std::exchange(window_cycles_, 0); }
  engine::FrameTimes take_times() { return presenter_.take_times(); }

 private:
  engine::Resolution resolution() const;
  void start();
  void list_insets(bool has_hands);

  Context context_;
  Presenter& presenter_;
  Ticker& ticker_;
  Budget budget_;
  Hud hud_;
  std::uint8_t to_start_ = engine::Draw::kForever;
  int whole_reach_ = 0;
  std::uint32_t window_cycles_ = 0;
  std::uint32_t patching_ = 0;  // the same, since the last frame began
};

}  // namespace game
