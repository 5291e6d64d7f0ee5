// The `spi` block, with the flash chip behind it.
#pragma once

#include "sim/fast/device.hpp"
#include "sim/pins/flash_chip.hpp"

namespace sim::fast {

class Spi final : public Device {
 public:
  pins::FlashChip& chip() { return chip_; }

  void reset() override;
  std::uint32_t read(std::uint32_t address) override;
  void write(std::uint32_t address, std::uint32_t value) override;

 private:
  bool busy() const { return now() < busy_until_; }
  pins::FlashChip::Time chip_time() const;

  pins::FlashChip chip_;
  std::uint32_t control_ = 0;
  std::uint8_t answer_ = 0;
  Cycle busy_until_ = 0;
};

}  // namespace sim::fast
