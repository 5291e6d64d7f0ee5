// The `display` and `text` blocks: the display's model, and the beat of its vertical blanks.
#pragma once

#include <functional>
#include <span>
#include <utility>

#include "sim/display/display_model.hpp"
#include "sim/fast/device.hpp"

namespace sim::fast {

class Screen final : public Device {
 public:
  using Probe = std::function<display::CpuProbe()>;

  Screen(std::span<const std::uint8_t> ram, Probe probe) : ram_(ram), probe_(std::move(probe)) {}

  bool flipped() const { return !display_.flip_pending(); }
  void set_buttons(std::uint32_t pressed) { display_.set_buttons(pressed); }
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
      display_.vertical_blank(probe_());
      ++frames_;
    }
  }

  std::span<const std::uint8_t> ram_;
  Probe probe_;
  display::Display display_;
  std::uint64_t frames_ = 0;
};

}  // namespace sim::fast
