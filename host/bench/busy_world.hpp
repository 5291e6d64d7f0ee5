// Times the game while the world changes by itself, in the board's time.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "host/run/session.hpp"

namespace host {

// What the game did over a stretch of time.
struct Stretch {
  static constexpr std::string_view kHeadings =
      "                                                Worst, of a frame\n"
      "Model    From  Seconds  Ticks  Changes  Frames  Late  Tick  Window\n";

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
  std::string row(std::string_view model) const;
};

class BusyWorld {
 public:
  static constexpr unsigned kRefreshesToSettle = 2;

  // The session's game has just been loaded, on the fast model. This waits for its terrain, and
  // then starts engine::Churn.
  BusyWorld(Session& session, const sim::BoardModel& board, std::uint16_t changes_per_tick);

  double seconds() const;
  // Each runs it on from where it is.
  Stretch run_until(double end);
  // A move to another model starts the raster afresh, so the refreshes just after it are left out.
  void move_to(std::string_view model);
  // Moves to the RTL for so many refreshes, and back.
  Stretch sample_on_rtl(unsigned refreshes);

 private:
  void take_status(Stretch& stretch);

  Session& session_;
  sim::BoardModel board_;
  std::int64_t cycles_before_ = 0;  // add the machine's own for the time
  engine::Status status_;
  engine::Activity activity_;
};

}  // namespace host
