// The rows under the status line, for what the player must be told.
#pragma once

#include <string_view>

#include "game/line.hpp"

namespace game {

inline constexpr unsigned kWorldNoticeRow = 1, kFirstDeviceRow = 2;

// In place of all that the row had. It goes to the console too.
void show_notice(unsigned row, std::string_view notice);

}  // namespace game
