// The `display` and `text` blocks: the display's model, and the beat of its vertical blanks.
#pragma once

#include <span>

#include "sim/fast/debugger.hpp"
#include "sim/fast/device.hpp"
#include "sim/model/display/display_model.hpp"

namespace sim::fast {

class Screen final : public Device {
 public:
  Screen(std::span<const std::uint8_t> ram, Debugger& debugger) : ram_(ram), debugger_(debugger) {}

  bool flipped() const { return !display_.flip_pending(); }
  std::uint64_t frames() const { return frames_; }

  // The frame that follows the last vertical blank. Only this call costs any drawing.
  Frame draw() const {
    Frame frame;
    display_.draw(ram_, frame);
    return frame;
  }

  void reset() override {
    display_.reset();
    schedule(now() + display::kRefreshCpuCycles);
  }
  std::uint32_t read(std::uint32_t address) override { return display_.read(address); }
  void write(std::uint32_t address, std::uint32_t value) override {
    display_.write(address, value);
  }

 private:
  void catch_up(Cycle until) override {
    for (; next_event() <= until; schedule(next_event() + display::kRefreshCpuCycles)) {
      display_.vertical_blank(debugger_.vertical_blank(display_.page_asked()));
      ++frames_;
    }
  }

  std::span<const std::uint8_t> ram_;
  Debugger& debugger_;
  display::Display display_;
  std::uint64_t frames_ = 0;
};

}  // namespace sim::fast
