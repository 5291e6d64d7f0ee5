// Times the game while the world changes by itself, in the board's time.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "host/run/session.hpp"

namespace host {

// What the game did over a stretch of time.
struct Stretch {
  double start = 0;  // in seconds from the first change, as is the next
  double seconds = 0;
  std::uint32_t ticks = 0;
  std::uint32_t changes = 0;
  std::uint32_t frames = 0;
  std::uint32_t late_frames = 0;
  std::uint32_t saves = 0;
  bool saving = false;  // at some time in it
  // The most of each, as in engine::Activity.
  std::uint32_t tick_cycles = 0;
  std::uint32_t tick_span = 0;
  std::uint32_t window_cycles = 0;

  Stretch& operator+=(const Stretch& other);
};

class BusyWorld {
 public:
  // The session's game has just been loaded, on the fast model. This waits for its terrain, and
  // then starts engine::Churn.
  BusyWorld(Session& session, const sim::BoardModel& board, std::uint16_t changes_per_tick);

  double seconds() const;
  // Each runs it on from where it is.
  Stretch run_until(double end);
  // The game moves to the RTL for so many refreshes, and back. A move starts the raster afresh, so
  // the refreshes just after each are left out.
  Stretch sample_on_rtl(unsigned refreshes);

 private:
  void ask_for_status(Stretch& stretch);
  void take_status(Stretch& stretch);
  void move_to(std::string_view model);

  Session& session_;
  sim::BoardModel board_;
  std::int64_t cycles_before_ = 0;  // add the machine's own for the time
  engine::Status status_;
  engine::Activity activity_;
};

}  // namespace host
