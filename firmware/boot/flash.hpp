// The boot ROM's own flash driver, so that the firmware's can change without a new bitstream.
// It uses only the single-bit commands that every maker's chip shares.
#pragma once

#include <array>
#include <cstdint>
#include <span>

namespace boot {

class Flash {
 public:
  // Wakes the chip, waits out any erase, and reads its ID.
  Flash();

  std::uint32_t id() const { return id_; }
  // 0 if the chip does not answer.
  std::uint32_t size() const { return size_; }

  // Reads whole words, to `to` unless that is null, and continues the CRC-32 `crc` over them.
  std::uint32_t read(std::uint32_t address, std::uint32_t length, std::uint32_t* to,
                     std::uint32_t crc = 0) const;
  // These return whether the chip became ready again. `length` is a sector or a block.
  static bool erase(std::uint32_t address, std::uint32_t length);
  static bool program(std::uint32_t address, std::span<const std::uint8_t> bytes);

 private:
  std::uint32_t id_ = 0;
  std::uint32_t size_ = 0;
  std::array<std::uint32_t, 256> crc_of_byte_;
};

}  // namespace boot
