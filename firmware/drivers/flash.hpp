// The flash chip behind the `spi` block.
#pragma once

#include <cstdint>

#include "drivers/mmio.hpp"
#include "engine/storage/spi_flash.hpp"
#include "gen/regs.hpp"

namespace flash {

struct Bus {
  static void select(bool selected) {
    mmio::write32(regs::spi::kControl, regs::spi::kControlSelect.put(selected ? 1 : 0));
  }
  static void send(engine::storage::Bytes bytes) {
    for (const std::uint8_t byte : bytes) start_and_wait(byte);
  }
  static void receive(engine::storage::Buffer bytes) {
    for (std::uint8_t& byte : bytes) {
      start_and_wait(0);
      byte = mmio::read32(regs::spi::kData);
    }
  }

 private:
  static void start_and_wait(std::uint8_t byte) {
    mmio::write32(regs::spi::kData, byte);
    while (regs::spi::kStatusBusy.get(mmio::read32(regs::spi::kStatus)) != 0) {
    }
  }
};

// From engine::storage::kWorldOffset on, so the bitstream and the firmware are out of its reach.
using Chip = engine::storage::SpiFlash<Bus>;

}  // namespace flash
