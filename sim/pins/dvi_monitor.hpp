// A monitor on the four DVI lanes. It takes one standard mode, and nothing else.
#pragma once

#include <array>
#include <cstdint>

#include "sim/model/display/frame.hpp"
#include "sim/pins/tmds_receiver.hpp"

namespace sim::pins {

struct VideoMode {
  // From the start of the sync pulse.
  struct Axis {
    unsigned sync, back, active, front;

    unsigned first() const { return sync + back; }
    unsigned total() const { return first() + active + front; }
    bool shows(unsigned at) const { return at - first() < active; }
  };

  Axis across, down;
  bool positive_syncs;
};
inline constexpr VideoMode kVesa800x600{{128, 88, 800, 40}, {4, 23, 600, 1}, true};
inline constexpr VideoMode kCta640x480{{96, 48, 640, 16}, {2, 33, 480, 10}, false};

class DviMonitor {
 public:
  explicit DviMonitor(const VideoMode& mode = kVesa800x600) : mode_(mode) {}

  // One bit of each lane: {clock, red, green, blue}. From the first vertical sync on, it throws
  // Violation for any departure from the mode.
  void take_bits(unsigned lanes);

  std::uint64_t frames() const { return frames_; }
  // The middle 480 lines of the last whole frame, from the left. The other lines must be black.
  const sim::Frame& frame() const { return whole_; }

 private:
  void take_symbols();
  void check_place(bool data, bool hsync, bool vsync) const;

  VideoMode mode_;
  std::array<unsigned, 4> shifted_{};  // the last ten bits of each lane
  unsigned bits_ = 0;                  // since the last symbol
  std::array<TmdsReceiver, 3> receivers_;
  bool vsync_ = true;
  unsigned symbols_ = 0;  // up to the number that it ignores
  bool locked_ = false;
  unsigned x_ = 0, y_ = 0;  // from the start of each sync pulse
  std::uint64_t frames_ = 0;
  sim::Frame partial_, whole_;
};

}  // namespace sim::pins
