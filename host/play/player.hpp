// The window's side of `voxbeam play`: events in, frames and messages out.
#pragma once

#include <string>
#include <vector>

#include "host/play/frame_meter.hpp"
#include "host/play/gamepad.hpp"
#include "host/play/keys.hpp"
#include "host/play/model_drop.hpp"
#include "host/play/simulation.hpp"
#include "host/play/window.hpp"
#include "host/support/stopwatch.hpp"

namespace host {

class Player {
 public:
  // `stopwatch` started with the program.
  Player(Window& window, Simulation& simulation, const Stopwatch& stopwatch);

  // Waits a moment for a frame, handles the events and redraws. False once the game is to end.
  bool step();

  const Simulation::View& view() const { return view_; }
  const FrameMeter& meter() const { return meter_; }

 private:
  void handle(const SDL_Event& event);
  void press(const Key& key);
  void hold_controls(engine::Controls pressed);
  void look(int right, int down);
  void act(Action action);
  void pause(bool paused, std::uint64_t cycles_to_run);
  void save_screenshot();
  void pass_on_drop();
  void show_news(std::vector<std::string> news);
  void announce(std::string text);

  void measure(const Simulation::View& next);
  std::string title() const;
  std::vector<std::string> messages() const;
  void redraw();

  Window& window_;
  Simulation& simulation_;
  const Stopwatch& stopwatch_;
  Simulation::View view_;
  std::string wanted_model_;
  std::string slow_model_ = "rtl";  // that the fast one takes turns with
  Keyboard keyboard_;
  Gamepad gamepad_;
  ModelDrop drop_;
  bool quit_ = false;
  bool paused_ = false;
  std::uint64_t cycles_to_run_ = 1;  // for each press of their key

  bool help_ = false;
  std::vector<std::string> news_;  // of where the world is saved, or of a dropped file
  double news_until_ = 0;
  std::string notice_;
  double notice_until_ = 0;
  std::vector<std::string> messages_;  // as last drawn
  bool stale_ = true;

  FrameMeter meter_;
  std::uint64_t drawn_ = 0;
  std::uint64_t shown_ = 0;
  double clock_hz_ = 0;  // simulated CPU clocks a second, since the mark before this one
  double clock_mark_seconds_ = 0;
  std::uint64_t clock_mark_cycles_ = 0;
};

}  // namespace host
