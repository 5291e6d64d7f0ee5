// The status line, at the top of the screen and on the console.
#pragma once

#include "engine/messages.hpp"
#include "game/line.hpp"

namespace game {

class StatusLine {
 public:
  // Rewrites the line on the text layer.
  void show(const engine::Status& status, bool native);
  // Sends the line last shown to the console, unless that already has it.
  void print();

 private:
  Line shown_;
  Line printed_;
};

}  // namespace game
