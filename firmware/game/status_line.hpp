// The status line, at the top of the screen and on the console.
#pragma once

#include <string_view>

#include "engine/messages.hpp"
#include "game/line.hpp"

namespace game {

class StatusLine {
 public:
  // Rewrites the line on the text layer. A notice, if there is one, goes on the row below.
  void show(const engine::Status& status, bool native, std::string_view notice);
  // Sends the line last shown to the console, unless that already has it.
  void print();

 private:
  void show_notice(std::string_view notice);

  std::string_view notice_;
  Line shown_;
  Line printed_;
};

}  // namespace game
