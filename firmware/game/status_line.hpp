// The status line, at the top of the screen and on the console.
#pragma once

#include <string_view>

#include "engine/protocol/messages.hpp"
#include "game/line.hpp"
#include "game/menu/context.hpp"

namespace game {

class StatusLine {
 public:
  // Rewrites the line on the text layer. The world's notice, if it has one, goes on the row below.
  // `aim`, if there is one, takes the place of the facts about the terrain.
  void show(const engine::Status& status, bool native, const Context& context, const Line* aim);
  // Sends the line last shown to the console, unless that already has it.
  void print();

 private:
  std::string_view notice_;
  Line shown_;
  Line printed_;
};

}  // namespace game
