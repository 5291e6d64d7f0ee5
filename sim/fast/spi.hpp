// The `spi` block, with the flash chip and the microSD slot behind it.
#pragma once

#include "sim/fast/device.hpp"
#include "sim/pins/flash_chip.hpp"
#include "sim/sockets.hpp"

namespace sim::fast {

class Spi final : public Device {
 public:
  explicit Spi(const Sockets& sockets) : sockets_(sockets) {}
  pins::FlashChip& chip() { return chip_; }

  void reset() override;
  std::uint32_t read(std::uint32_t address) override;
  void write(std::uint32_t address, std::uint32_t value) override;

 private:
  bool busy() const { return now() < busy_until_; }
  void exchange(std::uint8_t byte);

  const Sockets& sockets_;
  pins::FlashChip chip_;
  std::uint32_t control_ = 0, card_ = 0;
  std::uint8_t answer_ = 0;
  Cycle busy_until_ = 0;
};

}  // namespace sim::fast
