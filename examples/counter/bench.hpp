// The Verilated counter_screen, wired to a model of an LCD panel.
#pragma once

#include <verilated.h>

#include <cstdint>
#include <stdexcept>

#include "counter_screen/Vcounter_screen.h"
#include "sim/pins/lcd_panel.hpp"

namespace counter {

class Bench {
 public:
  explicit Bench(VerilatedContext& context) : rtl_(&context) {
    press(false, false);
    rtl_.rst_i = 1;
    for (int cycle = 0; cycle < 4; ++cycle) tick();
    rtl_.rst_i = 0;
  }

  void press(bool hold, bool down) {
    rtl_.hold_i = hold ? 1 : 0;
    rtl_.down_i = down ? 1 : 0;
  }

  // Throws if the panel refuses the signal or gets no frame.
  const sim::Frame& next_frame() {
    constexpr unsigned kTwoFrames = regs::kPixelHz / 30;
    const std::uint64_t frames = panel_.frames();
    for (unsigned cycle = 0; panel_.frames() == frames; ++cycle) {
      if (cycle == kTwoFrames) throw std::runtime_error("the panel got no frame");
      tick();
      const std::uint32_t video = rtl_.video_o;  // display_pkg::video_t
      panel_.clock({.rgb = video & 0xFF'FFFF,
                    .enable = (video >> 27 & 1) != 0,
                    .hsync_n = (video >> 25 & 1) == 0,
                    .vsync_n = (video >> 24 & 1) == 0});
    }
    return panel_.frame();
  }

 private:
  void tick() {
    rtl_.clk_i = 0;
    rtl_.eval();
    rtl_.clk_i = 1;
    rtl_.eval();
  }

  Vcounter_screen rtl_;
  sim::pins::LcdPanel panel_{sim::pins::kDeModePanel, regs::kPixelHz};
};

}  // namespace counter
