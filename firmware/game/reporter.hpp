// Tells the host and the status line how the game is.
#pragma once

#include <cstdint>

#include "game/aim.hpp"
#include "game/frames.hpp"
#include "game/status_line.hpp"

namespace game {

class Reporter {
 public:
  Reporter(const Context& context, Ticker& ticker, Frames& frames);

  // What the next report is to say of the host's messages.
  void acknowledge(std::uint8_t sequence) { status_.acknowledged = sequence; }
  void doubt_settled() { status_.settled = false; }  // until the loader has looked
  void forget_frame_rate() { status_.frames_per_second = 0; }
  bool is_settled() const { return status_.settled; }

  void ask_for_report() { due_ = true; }
  // At each tick of the clock, with its count.
  void tick(unsigned ticks);
  // At each turn of the main loop.
  void watch_for_news(bool between_frames);
  // The play's own status goes only with `scripted` ticks.
  void report_if_due(bool scripted);

 private:
  const Line* aim_caption();
  void send_play_status();
  void send_activity();

  Context context_;
  Ticker& ticker_;
  Frames& frames_;
  StatusLine status_line_;
  CellCaption aim_caption_{context_.world};
  engine::Status status_;
  bool due_ = true;
  unsigned silent_ticks_ = 0;  // since the last report
  unsigned frames_a_second_ago_ = 0;
};

}  // namespace game
