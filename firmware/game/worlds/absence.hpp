// The game stands still, with a message, while the card or the PC that has its world is away.
#pragma once

#include <string_view>

#include "game/devices/controllers.hpp"

namespace game {

// For as long as this lives.
class Absence {
 public:
  Absence(Controllers& controllers, std::string_view message);
  Absence(const Absence&) = delete;
  Absence& operator=(const Absence&) = delete;
  ~Absence();

  // Call it again and again. True once the player has chosen to leave the world instead.
  bool is_given_up();

 private:
  Controllers& controllers_;
  std::uint32_t display_before_;
  timer::Stopwatch since_tick_, held_;
};

// For any long wait.
void stay_alive();

}  // namespace game
