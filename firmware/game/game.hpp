// The game: one loop that shares the CPU between the host, the clock, the frames and the world.
#pragma once

#include "game/host_link.hpp"

namespace game {

// It is too large for the stack.
class Game {
 public:
  // The world is open.
  Game(Presenter& presenter, Scenery& scenery, engine::World& world, Shelf& shelf,
       Controllers& controllers, engine::share::Owner* room_for_owner);
  [[noreturn]] void run();

 private:
  void wait_for_first_messages();
  unsigned ticks_behind() const;
  bool may_tick();
  bool is_catching_up();
  void keep_time();
  void begin_tick();
  void leave_lost_world();
  void keep_company();
  // Returns whether there is more to do at once.
  bool work_in_background();
  bool run_slice(auto step);
  void sleep();
  [[noreturn]] void leave_for_rom();
  // Saves and waits. Returns whether every change is in the flash.
  bool save_now();

  Controllers& controllers_;
  SettingsKeeper settings_;
  TickClock clock_;
  SavedPlay play_;
  Company company_;
  Context context_;
  Ticker ticker_;
  Frames frames_;
  Reporter reporter_;
  HostLink link_;
  unsigned ticks_owed_ = 0;  // of the clock's, that the player has not had
};

}  // namespace game
