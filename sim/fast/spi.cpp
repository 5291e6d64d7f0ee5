#include "sim/fast/spi.hpp"

#include <chrono>

#include "gen/regs.hpp"

namespace sim::fast {
namespace {

constexpr Cycle kExchangeCycles = 16;  // the SPI clock is half the CPU's

}  // namespace

void Spi::reset() {
  write(regs::spi::kControl, 0);
  answer_ = 0;
  busy_until_ = 0;
}

std::uint32_t Spi::read(std::uint32_t address) {
  switch (address) {
    case regs::spi::kControl: return control_;
    case regs::spi::kData: return answer_;
    case regs::spi::kStatus: return busy() ? regs::spi::kStatusBusy.mask : 0;
    default: return 0;
  }
}

void Spi::write(std::uint32_t address, std::uint32_t value) {
  if (address == regs::spi::kControl) {
    control_ = value;
    chip_.select(control_ != 0, chip_time());
  } else if (address == regs::spi::kData && !busy()) {
    answer_ = chip_.exchange(value, chip_time());
    busy_until_ = now() + kExchangeCycles;
  }
}

pins::FlashChip::Time Spi::chip_time() const {
  using Clocks = std::chrono::duration<Cycle, std::ratio<1, regs::kCpuHz>>;
  return std::chrono::duration_cast<pins::FlashChip::Time>(Clocks(now()));
}

}  // namespace sim::fast
