#include "sim/fast/spi.hpp"

#include "gen/regs.hpp"

namespace sim::fast {

void Spi::reset() {
  write(regs::spi::kControl, 0);
  card_ = answer_ = busy_until_ = 0;
}

std::uint32_t Spi::read(std::uint32_t address) {
  switch (address) {
    case regs::spi::kControl: return control_;
    case regs::spi::kData: return answer_;
    case regs::spi::kStatus: return busy() ? regs::spi::kStatusBusy.mask : 0;
    case regs::spi::kCard: return card_;
    default: return 0;
  }
}

void Spi::write(std::uint32_t address, std::uint32_t value) {
  if (address == regs::spi::kControl) {
    control_ = value;
    card_ &= regs::spi::kCardSelect.mask;
    chip_.select(control_ != 0, pins::time_of(now()));
  } else if (address == regs::spi::kCard) {
    card_ = value;
    if (sockets_.card) sockets_.card->select(regs::spi::kCardSelect.get(card_) != 0);
  } else if (address == regs::spi::kData && !busy()) {
    exchange(value);
  }
}

void Spi::exchange(std::uint8_t byte) {
  const Cycle bit_cycles = regs::spi::kCardSlow.get(card_) != 0 ? 128 : 2;
  const pins::Time time = pins::time_of(now());
  busy_until_ = now() + 8 * bit_cycles;
  if (regs::spi::kCardClocked.get(card_) == 0) {
    answer_ = chip_.exchange(byte, time);
  } else if (sockets_.card) {
    answer_ = sockets_.card->next_output(time);
    sockets_.card->take(byte, pins::time_of(bit_cycles), time);
  } else {
    answer_ = 0xFF;
  }
}

}  // namespace sim::fast
