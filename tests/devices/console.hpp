// The game on a board's fast model, in real time, with a hand to plug things in.
#pragma once

#include "host/run/firmware.hpp"
#include "host/run/scripted_input.hpp"
#include "host/run/session.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/frames.hpp"

namespace devices_test {

// Frames are drawn only to be looked at, which saves the test most of its time.
class Console {
 public:
  explicit Console(const sim::BoardModel& board = sim::board_named("ulx3s-25f"),
                   std::uint16_t view = 16)
      : session(sim::make_fast_machine(board), host::load_firmware({}), {.view = view},
                host::parse_camera("-440.5,~3.25,-380.5,0,-35")) {
    session.settle();
  }

  sim::Sockets& sockets() { return session.machine().sockets(); }
  void wait(int ticks) { session.run(ticks * host::kTickCycles); }
  void hold(std::uint32_t buttons, int ticks) {
    session.machine().set_buttons(buttons);
    wait(ticks);
  }
  // Through the host, and for a tick each.
  void tap(engine::Controls controls, int times = 1) {
    for (; times > 0; --times) {
      session.send(engine::Input{controls});
      session.send(engine::Input{});
      wait(3);
    }
  }
  const engine::Status& status() {
    session.settle();
    return session.status();
  }
  std::string screen() {
    session.settle();
    session.draw_frame();
    return sim::display::screen_text(session.capture());
  }
  // While the game stands still.
  std::string screen_as_it_is() { return sim::display::screen_text(session.capture()); }

  host::Session session;
};

}  // namespace devices_test
