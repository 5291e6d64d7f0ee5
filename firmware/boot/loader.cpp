// boot.ld places this file in RAM, where the instruction cache lets it keep up with the flash.
#include "boot/loader.hpp"

#include <array>
#include <span>

#include "boot/image.hpp"
#include "drivers/mmio.hpp"
#include "gen/regs.hpp"

namespace boot {
namespace {

constexpr std::uint8_t kRead = 0x03, kReadStatus = 0x05, kWake = 0xAB;
constexpr std::uint8_t kStatusBusy = 1;
constexpr std::uint8_t kUndriven = 0xFF;  // MISO is pulled up
constexpr std::uint32_t kWakeClocks = regs::kCpuHz / 1'000'000 * 30;
constexpr std::uint32_t kLongestEraseClocks = 2 * regs::kCpuHz;

class Stopwatch {
 public:
  std::uint32_t clocks() const { return mmio::read32(regs::timer::kTimeLow) - start_; }

 private:
  std::uint32_t start_ = mmio::read32(regs::timer::kTimeLow);
};

// Selects the flash for as long as it lives. One exchange is always under way or complete, so the
// CPU works on a byte while the next is on the wire.
class Command {
 public:
  explicit Command(std::uint8_t opcode) {
    mmio::write32(regs::spi::kControl, regs::spi::kControlSelect.mask);
    mmio::write32(regs::spi::kData, opcode);
  }
  Command(const Command&) = delete;
  Command& operator=(const Command&) = delete;
  ~Command() {
    finish();
    mmio::write32(regs::spi::kControl, 0);
  }

  // Returns the byte that came back for the previous one.
  std::uint8_t send(std::uint8_t byte) {
    const std::uint8_t previous = finish();
    mmio::write32(regs::spi::kData, byte);
    return previous;
  }

  std::uint8_t finish() {
    while (regs::spi::kStatusBusy.get(mmio::read32(regs::spi::kStatus)) != 0) {
    }
    return mmio::read32(regs::spi::kData);
  }
};

// Reads words from the flash, and keeps the CRC-32 of all that it has read.
class ImageReader {
 public:
  explicit ImageReader(std::uint32_t offset) {
    for (std::uint32_t byte = 0; byte < crc_of_byte_.size(); ++byte) {
      std::uint32_t crc = byte;
      for (int bit = 0; bit < 8; ++bit) crc = crc >> 1 ^ (crc & 1) * kPolynomial;
      crc_of_byte_[byte] = crc;
    }
    for (int shift = 16; shift >= 0; shift -= 8) command_.send(offset >> shift);
    command_.send(0);
  }

  std::uint32_t unchecked_word() {
    std::uint32_t word = 0;
    for (int shift = 0; shift < 32; shift += 8) word |= std::uint32_t{command_.send(0)} << shift;
    return word;
  }

  std::uint32_t word() {
    std::uint32_t word = 0;
#pragma GCC unroll 4
    for (int shift = 0; shift < 32; shift += 8) {
      const std::uint32_t byte = command_.send(0);
      word |= byte << shift;
      crc_ = crc_ >> 8 ^ crc_of_byte_[(crc_ ^ byte) & 0xFF];
    }
    return word;
  }

  std::uint32_t crc() const { return ~crc_; }

 private:
  static constexpr std::uint32_t kPolynomial = 0xEDB8'8320;

  Command command_{kRead};
  std::uint32_t crc_ = ~0U;
  std::array<std::uint32_t, 256> crc_of_byte_;
};

std::uint8_t read_status() {
  Command command(kReadStatus);
  command.send(0);
  return command.finish();
}

// The FPGA may have put the chip to sleep after configuring, and a reset may fall in an erase.
bool wake_flash() {
  Command(kWake).finish();
  const Stopwatch since_wake;
  while (since_wake.clocks() < kWakeClocks) {
  }
  while (since_wake.clocks() < kLongestEraseClocks) {
    const std::uint8_t status = read_status();
    if (status == kUndriven) return false;
    if ((status & kStatusBusy) == 0) return true;
  }
  return false;
}

Failure check(const ImageHeader& header) {
  if (header.magic != kImageMagic) return Failure::kNoImage;
  if (header.version != kImageVersion) return Failure::kVersion;
  const bool fits = header.length <= regs::kFlashFirmwareBytes - sizeof header;
  const bool aligned = (header.length | header.entry) % 4 == 0;
  const bool entry_inside = header.entry - regs::ram::kBase < header.length;
  return fits && aligned && entry_inside ? Failure::kNone : Failure::kHeader;
}

}  // namespace

Loaded load_firmware() {
  if (!wake_flash()) return {Failure::kNoFlash};

  ImageReader reader(regs::kFlashFirmwareOffset);
  const ImageHeader header{reader.word(), reader.word(), reader.word(), reader.word(),
                           reader.unchecked_word()};
  if (const Failure failure = check(header); failure != Failure::kNone) return {failure};

  const std::span ram(reinterpret_cast<std::uint32_t*>(regs::ram::kBase), header.length / 4);
  for (std::uint32_t& word : ram) word = reader.word();
  if (reader.crc() != header.crc) return {Failure::kChecksum};
  return {Failure::kNone, header.entry};
}

}  // namespace boot
