// The `sound` block.
#pragma once

#include <deque>

#include "sim/fast/device.hpp"
#include "sim/sockets.hpp"

namespace sim::fast {

class Sound final : public Device {
 public:
  Sound(bool fitted, const Sockets& sockets) : fitted_(fitted), sockets_(sockets) {}

  bool hungry() const { return fitted_ && queue_.size() < kHunger; }

  void reset() override;
  std::uint32_t read(std::uint32_t address) override;
  void write(std::uint32_t address, std::uint32_t value) override;

 private:
  static constexpr std::size_t kDepth = 32, kHunger = 8;

  void catch_up(Cycle until) override;
  void play(Cycle until);
  void plan();

  bool fitted_;
  const Sockets& sockets_;
  std::deque<SoundSample> queue_;
  std::uint64_t next_ = 0;  // the number of the next sample time
};

}  // namespace sim::fast
