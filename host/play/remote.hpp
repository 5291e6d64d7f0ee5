// `voxbeam play --board`: the window as a board's keyboard, mouse, gamepad and console, and
// perhaps the PC as the home of its world.
#pragma once

#include <deque>
#include <optional>
#include <string>

#include "engine/input/control_queue.hpp"
#include "host/board/lent_world.hpp"
#include "host/board/link.hpp"
#include "host/play/gamepad.hpp"
#include "host/play/keys.hpp"
#include "host/play/model_drop.hpp"
#include "host/play/window.hpp"
#include "host/run/view_options.hpp"
#include "host/share/relay.hpp"

namespace host {

class Remote {
 public:
  // `world` and `relay` may be null.
  Remote(Window& window, board::Link& link, const ViewOptions& view, std::uint32_t seed,
         board::LentWorld* world, share::Relay* relay);
  Remote(const Remote&) = delete;
  Remote& operator=(const Remote&) = delete;
  ~Remote();

  // Listens a moment, handles the events and redraws. Returns false once asked to quit.
  bool step();
  // Lets go of the controls, and waits a while for the board to say that it has. It takes any
  // world back, and throws if the board may have edits to that or to a shared one that are not
  // saved.
  void finish();

 private:
  void greet();
  void listen(double seconds);
  void follow_party();
  void deliver_last(const engine::Message& message, double longest);
  void leave_party();
  void take_world_back();
  void hear(const std::string& line);
  void show(const std::string& line);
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
  board::LentWorld* world_;
  share::Relay* relay_;
  std::optional<engine::Teleport> guests_camera_;  // for when the board has joined
  Stopwatch since_request_;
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
  engine::ControlQueue controls_;
  engine::Input input_;  // the controls that were sent last, and the turn since
  double changed_at_ = 0;

  std::deque<std::string> console_;
  sim::Frame backdrop_;
  bool help_ = false;
  bool stale_ = true;
};

}  // namespace host
