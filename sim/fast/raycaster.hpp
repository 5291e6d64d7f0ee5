// The `raycaster` block. It draws the whole frame at the start command, and then stays busy for
// about as long as the RTL would.
#pragma once

#include <span>

#include "sim/board_model.hpp"
#include "sim/fast/device.hpp"
#include "sim/model/raycast/raycast_model.hpp"

namespace sim::fast {

class Raycaster final : public Device {
 public:
  Raycaster(const BoardModel& board, std::span<std::uint8_t> ram) : board_(board), ram_(ram) {}

  const BoardModel& board() const { return board_; }
  const raycast::Registers& settings() const { return settings_; }
  bool idle() const { return next_event() == kNever; }

  struct Cost {
    std::uint32_t cycles = 0, passes = 0, hits = 0;
  };
  // That of the last frame to be finished.
  const Cost& last_frame() const { return idle() ? cost_ : earlier_cost_; }

  // As Machine's.
  void drop_frames(bool on) { dropping_ = on; }
  std::uint64_t frames_dropped() const { return frames_dropped_; }

  void reset() override;
  std::uint32_t read(std::uint32_t address) override;
  void write(std::uint32_t address, std::uint32_t value) override;

 private:
  void draw();

  BoardModel board_;
  std::span<std::uint8_t> ram_;
  raycast::Registers settings_;
  Cost cost_, earlier_cost_;
  raycast::Picture picture_;  // the last that was drawn
  std::uint32_t pictures_mode_ = 0;
  bool dropping_ = false;
  unsigned drops_left_ = 0;  // before one is drawn whatever the host's lag
  std::uint64_t frames_dropped_ = 0;
};

}  // namespace sim::fast
