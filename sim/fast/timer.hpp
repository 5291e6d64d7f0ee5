// The `timer` block.
#pragma once

#include "sim/fast/device.hpp"

namespace sim::fast {

class Timer final : public Device {
 public:
  std::uint64_t time() const { return now() - zero_; }
  bool interrupt() const { return time() >= compare_; }
  bool software_interrupt() const { return software_; }

  void reset() override;
  std::uint32_t read(std::uint32_t address) override;
  void write(std::uint32_t address, std::uint32_t value) override;

 private:
  Cycle zero_ = 0;  // when the time would have read 0
  std::uint64_t compare_ = ~0ULL;
  bool software_ = false;
};

}  // namespace sim::fast
