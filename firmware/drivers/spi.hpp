// The `spi` block, as the Bus of drivers/spi_nor.hpp.
//
// The boot ROM includes this file, so a change here needs a new bitstream.
#pragma once

#include <cstdint>

#include "drivers/mmio.hpp"
#include "gen/regs.hpp"

namespace flash {

class Bus {
 public:
  static void select(bool selected) {
    mmio::write32(regs::spi::kControl, regs::spi::kControlSelect.put(selected ? 1 : 0));
  }

  static void send(std::uint8_t byte) {
    start(byte);
    await_idle();
  }

  // `take` works on each byte while the next is on the wire.
  [[gnu::always_inline]] static void receive(std::uint32_t count, auto take) {
    if (count == 0) return;
    start(0);
    while (--count != 0) {
      const std::uint8_t byte = finish();
      start(0);
      take(byte);
    }
    take(finish());
  }

 private:
  [[gnu::always_inline]] static void start(std::uint8_t byte) {
    mmio::write32(regs::spi::kData, byte);
  }
  [[gnu::always_inline]] static void await_idle() {
    while (mmio::read32(regs::spi::kStatus) != 0) {
    }
  }
  [[gnu::always_inline]] static std::uint8_t finish() {
    await_idle();
    return mmio::read32(regs::spi::kData);
  }
};

}  // namespace flash
