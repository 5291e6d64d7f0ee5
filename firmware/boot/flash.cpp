#include "boot/flash.hpp"

#include <algorithm>

#include "boot/stopwatch.hpp"
#include "engine/wire/framing.hpp"
#include "engine/wire/service.hpp"

namespace boot {
namespace {

constexpr std::uint8_t kProgram = 0x02, kRead = 0x03, kReadStatus = 0x05, kWriteEnable = 0x06,
                       kEraseSector = 0x20, kReadId = 0x9F, kWake = 0xAB, kEraseBlock = 0xD8;
constexpr std::uint8_t kStatusBusy = 1;
constexpr std::uint8_t kUndriven = 0xFF;  // MISO is pulled up
constexpr std::uint32_t kWakeClocks = regs::kCpuHz / 1'000'000 * 30;
constexpr std::uint32_t kLongestEraseClocks = 3 * regs::kCpuHz;
// The last byte of the ID is log2 of the size. Three bytes of address reach only 16 MiB.
constexpr std::uint32_t kLeastCapacity = 22, kReachableCapacity = 24, kGreatestCapacity = 0x22;

// The byte that came back for the last one sent.
[[gnu::always_inline]] inline std::uint8_t finish() {
  while (mmio::read32(regs::spi::kStatus) != 0) {
  }
  return mmio::read32(regs::spi::kData);
}

// Returns the byte that came back for the previous one, so that the CPU works on a byte while the
// next is on the wire.
[[gnu::always_inline]] inline std::uint8_t send(std::uint8_t byte) {
  const std::uint8_t previous = finish();
  mmio::write32(regs::spi::kData, byte);
  return previous;
}

void begin(std::uint8_t opcode) {
  mmio::write32(regs::spi::kControl, regs::spi::kControlSelect.mask);
  send(opcode);
}

// Sends the three bytes of an address, and returns the last three that came back.
std::uint32_t begin(std::uint8_t opcode, std::uint32_t address) {
  begin(opcode);
  std::uint32_t answer = 0;
  for (int shift = 16; shift >= 0; shift -= 8) {
    send(address >> shift);
    answer = answer << 8 | finish();
  }
  return answer;
}

[[gnu::noinline]] void end() {
  finish();
  mmio::write32(regs::spi::kControl, 0);
}

bool await_ready() {
  const Stopwatch waiting;
  std::uint8_t status = 0;
  do {
    status = begin(kReadStatus, 0);
    end();
  } while ((status & kStatusBusy) != 0 && status != kUndriven &&
           waiting.clocks() < kLongestEraseClocks);
  return (status & kStatusBusy) == 0;
}

void begin_write(std::uint8_t opcode, std::uint32_t address) {
  begin(kWriteEnable);
  end();
  begin(opcode, address);
}

}  // namespace

// The FPGA may have put the chip to sleep after configuring, and a reset may fall in an erase.
Flash::Flash() {
  begin(kWake);
  end();
  const Stopwatch since_wake;
  engine::link::fill_crc_table<8>(crc_of_byte_);
  since_wake.await(kWakeClocks);
  const bool ready = await_ready();
  id_ = begin(kReadId, 0);
  end();
  const std::uint32_t capacity = id_ & 0xFF;
  if (ready && capacity >= kLeastCapacity && capacity <= kGreatestCapacity) {
    size_ = 1U << std::min(capacity, kReachableCapacity);
  }
}

std::uint32_t Flash::read(std::uint32_t address, std::uint32_t length, std::uint32_t* to,
                          std::uint32_t crc) const {
  begin(kRead, address);
  send(0);
  crc = ~crc;
  for (std::uint32_t offset = 0; offset < length; offset += 4) {
    std::uint32_t word = 0;
#pragma GCC unroll 4
    for (int shift = 0; shift < 32; shift += 8) {
      const std::uint32_t byte = send(0);
      word |= byte << shift;
      crc = crc >> 8 ^ crc_of_byte_[(crc ^ byte) & 0xFF];
    }
    if (to != nullptr) to[offset / 4] = word;
  }
  end();
  return ~crc;
}

bool Flash::erase(std::uint32_t address, std::uint32_t length) {
  begin_write(length == engine::service::kFlashBlock ? kEraseBlock : kEraseSector, address);
  end();
  return await_ready();
}

bool Flash::program(std::uint32_t address, std::span<const std::uint8_t> bytes) {
  for (auto byte = bytes.begin(); byte != bytes.end();) {
    begin_write(kProgram, address);
    do {
      send(*byte++);
    } while (++address % engine::service::kFlashPage != 0 && byte != bytes.end());
    end();
    if (!await_ready()) return false;
  }
  return true;
}

}  // namespace boot
