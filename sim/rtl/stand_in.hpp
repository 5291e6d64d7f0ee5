// The raycaster of `--model mixed`, as the mem bus sees it: docs/design/simulation.md. The model
// draws the frame at once, and this hands it over tile by tile, at the pace that the RTL would.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "sim/board_model.hpp"
#include "sim/model/raycast/raycast_model.hpp"
#include "sim/pins/sdram_chip.hpp"

namespace sim::rtl {

class StandIn {
 public:
  // The one that sim/rtl/mixed/raycaster.sv calls, on this thread.
  static inline thread_local StandIn* current = nullptr;

  // The mem bus at one edge of the clock, and what to put on it until the next.
  struct Answers {
    bool fetch_taken, fetched_beat, store_taken, stored_beat;
  };
  struct Requests {
    std::optional<std::uint32_t> fetch_line, store_line;
    std::uint32_t store_beat = 0;
    unsigned passes = 0;  // that the lanes would finish in this clock
  };
  struct Counters {
    std::uint32_t cycles = 0, passes = 0, fills = 0, hits = 0;
  };

  // Both must outlive it.
  StandIn(const BoardModel& board, pins::SdramChip& sdram) : board_(board), sdram_(sdram) {}

  raycast::Registers& registers() { return registers_; }
  void start() { frame_ = {}; }
  // No value once the frame is stored.
  std::optional<Requests> clock(const Answers& answers);
  const Counters& counters() const { return frame_.counters; }

 private:
  // What the raycaster would have done by the end of a tile, since the frame began.
  struct Milestone {
    std::uint32_t cycles, passes, fills;
  };
  struct Frame {
    raycast::Picture picture;
    std::vector<Milestone> milestones;  // none until the picture is drawn
    Counters counters;
    std::uint32_t worked = 0;    // clocks, without those in which it waited for the memory
    std::size_t tiles_done = 0;  // and ready to be stored
    std::uint32_t beats_fetched = 0, lines_stored = 0, beats_stored = 0;
  };

  void draw();
  void work(Requests& requests);
  std::uint32_t first_pixel_of(std::uint32_t stored_line) const;
  std::uint32_t line_to_fetch() const;

  const BoardModel& board_;
  pins::SdramChip& sdram_;
  raycast::Registers registers_;
  Frame frame_;
};

}  // namespace sim::rtl
