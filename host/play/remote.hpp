// `voxbeam play --board`: the window as a board's keyboard, mouse, gamepad and console.
#pragma once

#include <deque>
#include <optional>
#include <string>

#include "host/board/link.hpp"
#include "host/play/control_queue.hpp"
#include "host/play/gamepad.hpp"
#include "host/play/keys.hpp"
#include "host/play/model_drop.hpp"
#include "host/play/window.hpp"
#include "host/run/view_options.hpp"

namespace host {

class Remote {
 public:
  Remote(Window& window, board::Link& link, const ViewOptions& view, std::uint32_t seed);
  Remote(const Remote&) = delete;
  Remote& operator=(const Remote&) = delete;
  ~Remote() { link_.on_line = nullptr; }

  // Listens a moment, handles the events and redraws. Returns false once asked to quit.
  bool step();
  // Lets go of the controls, and waits a while for the board to say that it has.
  void finish();

 private:
  void hear(const std::string& line);
  void handle(const SDL_Event& event);
  void press(const Key& key);
  void act(Action action);
  void show_screenshot();
  void pass_on_drop();
  void deliver();
  void send_input();
  void redraw();

  Window& window_;
  board::Link& link_;
  Stopwatch clock_;
  bool quit_ = false;

  engine::Settings settings_;
  // These are sent one at a time, and again until they are acknowledged.
  std::deque<engine::Message> undelivered_;
  std::optional<std::uint8_t> awaited_;
  double sent_at_ = 0;

  Keyboard keyboard_;
  Gamepad gamepad_;
  ModelDrop drop_;
  ControlQueue controls_;
  engine::Input input_;  // the controls that were sent last, and the turn since
  double changed_at_ = 0;

  std::deque<std::string> console_;
  sim::Frame backdrop_;
  bool help_ = false;
  bool stale_ = true;
};

}  // namespace host
