// The flash as the boot ROM uses it: its first 16 MiB, with a wait after each write.
#pragma once

#include <cstdint>
#include <span>

#include "drivers/spi.hpp"
#include "drivers/spi_nor.hpp"

namespace boot {

class Flash {
 public:
  // Wakes the chip, waits out any erase, and reads its ID.
  Flash();

  std::uint32_t id() const { return chip_.id(); }
  // 0 if the chip does not answer.
  std::uint32_t size() const { return usable_ ? chip_.size() : 0; }

  // Reads to `to` unless that is null, and continues the CRC-32 `so_far` over the bytes.
  std::uint32_t read(std::uint32_t address, std::uint32_t length, void* to,
                     std::uint32_t so_far = 0) const;
  // These return whether the chip became ready again. `length` is a sector or a block.
  bool erase(std::uint32_t address, std::uint32_t length) const;
  bool program(std::uint32_t address, std::span<const std::uint8_t> bytes) const;

 private:
  bool await_ready() const;

  flash::SpiNor<flash::Bus> chip_;
  bool usable_ = false;
};

}  // namespace boot
