// An SPI NOR flash chip, one byte at a time, after Winbond's W25Q128 or ISSI's IS25LP128.
//
// As on the real part, programming only clears bits and wraps within its page; a program or erase
// needs a write enable first, starts when the chip is deselected, and leaves the chip deaf to all
// but a status read until it is done. Anything else that the chip cannot act on is ignored.
// A chip of over 16 MiB also takes the opcodes with four bytes of address, as the W25Q256 does.
//
// The vendors differ in the ID, in the status register's protection bits, and in opcode 35h.
#pragma once

#include <array>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace sim::pins {

class FlashChip {
 public:
  using Time = std::chrono::nanoseconds;  // simulated, from any fixed origin

  enum class Vendor : std::uint8_t { kWinbond, kIssi };

  enum Opcode : std::uint8_t {
    kWriteStatus = 0x01,
    kProgram = 0x02,
    kRead = 0x03,
    kWriteDisable = 0x04,
    kReadStatus = 0x05,
    kWriteEnable = 0x06,
    kFastRead = 0x0B,
    kWideProgram = 0x12,
    kWideRead = 0x13,
    kErase4K = 0x20,
    kWideErase4K = 0x21,
    kReadStatus2 = 0x35,  // an ISSI chip enters QPI mode instead, and is deaf until the power goes
    kErase32K = 0x52,
    kReadId = 0x9F,
    kWake = 0xAB,
    kSleep = 0xB9,
    kErase64K = 0xD8,
    kWideErase64K = 0xDC,
  };
  static constexpr std::uint8_t kStatusBusy = 1;
  static constexpr std::uint8_t kStatusWriteEnabled = 2;
  static constexpr std::size_t kPageBytes = 256;

  static constexpr std::size_t kUsualSize = std::size_t{16} << 20;
  static constexpr std::size_t kLargestSize = std::size_t{1} << 30;

  // The chip starts erased. Its size is a power of two from 64 KiB to kLargestSize.
  explicit FlashChip(std::size_t size = kUsualSize) { resize(size); }
  // Swaps the array for an erased one.
  void resize(std::size_t size);
  // It is Winbond's at first.
  void set_vendor(Vendor vendor) { vendor_ = vendor; }

  // The array, as an external programmer sees it.
  std::span<std::uint8_t> bytes() { return bytes_; }
  std::span<const std::uint8_t> bytes() const { return bytes_; }
  // Throws std::out_of_range if `data` does not fit.
  void load(std::size_t offset, std::span<const std::uint8_t> data);

  // The chip select's level; repeating a level does nothing.
  void select(bool selected, Time now);
  // One byte each way. A chip with nothing to say gives 0xFF.
  std::uint8_t exchange(std::uint8_t byte, Time now);
  // What the next exchange will return, which never depends on the byte sent with it.
  std::uint8_t next_output(Time now) const;
  // Drops the command under way, as a deselect in mid-byte does.
  void abandon() { ignoring_ = true; }
  // Takes the power away and gives it back. A program or erase that was under way is left part
  // done, in a way that `seed` chooses.
  void cut_power(Time now, std::uint32_t seed);

  bool write_enabled() const { return write_enabled_; }
  // How many programs and erases it has begun.
  std::uint64_t writes() const { return writes_; }

 private:
  void begin(std::uint8_t opcode, Time now);
  void finish(Time now);
  void write_status(Time now);
  bool is_protected(std::size_t aligned_bytes) const;
  void program(Time now);
  void erase(std::size_t block_bytes, Time duration, Time now);
  std::span<std::uint8_t> begin_write(std::size_t aligned_bytes, Time duration, Time now);
  std::uint8_t status(Time now) const;
  std::uint8_t read(std::size_t header_bytes) const;

  std::vector<std::uint8_t> bytes_;
  std::array<std::uint8_t, kPageBytes> page_{};
  // The last program or erase. The array holds its result from the start.
  struct Write {
    bool erase = false;
    std::size_t start = 0;
    std::vector<std::uint8_t> before;
    Time begun{};
  } write_;
  std::uint64_t writes_ = 0;
  Time busy_until_{};
  Time awake_from_{};
  std::size_t count_ = 0;  // bytes received since the select
  std::size_t address_ = 0;
  std::size_t header_bytes_ = 0;  // the opcode and the address
  std::uint8_t opcode_ = 0;
  Vendor vendor_ = Vendor::kWinbond;
  std::uint8_t kept_status_ = 0;  // bits 2 to 7, which outlast the power
  bool in_qpi_mode_ = false;
  bool selected_ = false;
  bool ignoring_ = true;
  bool write_enabled_ = false;
};

}  // namespace sim::pins
