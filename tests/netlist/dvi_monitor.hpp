// A monitor on the four DVI lanes. It takes 800x600 at 60 Hz with VESA's timing, and nothing else.
#pragma once

#include <array>
#include <cstdint>

#include "sim/model/display/frame.hpp"
#include "tests/support/tmds_receiver.hpp"

namespace netlist_test {

class DviMonitor {
 public:
  // One bit of each lane: {clock, red, green, blue}. From the first vertical sync on, it throws
  // sim::pins::Violation for any departure from the mode.
  void take_bits(unsigned lanes);

  std::uint64_t frames() const { return frames_; }
  // The middle 480 lines of the last whole frame. The rest must be black.
  const sim::Frame& frame() const { return whole_; }

 private:
  void take_symbols();
  void check_place(bool data, bool hsync, bool vsync) const;

  std::array<unsigned, 4> shifted_{};  // the last ten bits of each lane
  unsigned bits_ = 0;                  // since the last symbol
  std::array<test::TmdsReceiver, 3> receivers_;
  bool vsync_ = true;
  bool locked_ = false;
  unsigned x_ = 0, y_ = 0;  // from the start of each sync pulse
  std::uint64_t frames_ = 0;
  sim::Frame partial_, whole_;
};

}  // namespace netlist_test
