// An SPI NOR flash chip, by the single-bit commands that every vendor shares.
//
// The boot ROM includes this file, so a change here needs a new bitstream.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "engine/wire/service.hpp"

namespace flash {

// What three bytes of address reach.
inline constexpr std::uint32_t kNarrowReach = 1 << 24;

enum class State : std::uint8_t { kIdle, kBusy, kSilent };

// A Bus has select(bool), send(byte), and receive(count, take), which calls take(byte) for each.
template <typename Bus>
class SpiNor {
 public:
  explicit SpiNor(Bus bus = {}) : bus_(bus) {}

  // The chip listens 30 microseconds later.
  void wake() const { command(kWake); }

  State state() const {
    constexpr std::uint8_t kBusyBit = 1, kUndriven = 0xFF;  // MISO is pulled up
    const std::uint32_t status = ask(kReadStatus, 1);
    if (status == kUndriven) return State::kSilent;
    return (status & kBusyBit) != 0 ? State::kBusy : State::kIdle;
  }

  // The rest may be called only when the chip is idle, and this first. It uses up to `most_bytes`.
  void identify(std::uint32_t most_bytes = UINT32_MAX) {
    id_ = ask(kReadId, 3);
    // The ID ends in the size's logarithm, but some vendors follow 0x19 with 0x20.
    const std::uint32_t code = id_ & 0xFF, bits = code >= 0x20 ? code - 6 : code;
    size_ = bits >= 16 && bits <= 31 ? std::min<std::uint32_t>(1U << bits, most_bytes) : 0;
  }
  // JEDEC: maker, type, capacity.
  std::uint32_t id() const { return id_; }
  // 0 if the chip does not answer.
  std::uint32_t size() const { return size_; }

  // Calls `take` with each byte.
  [[gnu::always_inline]] void read(std::uint32_t address, std::uint32_t count, auto take) const {
    begin(kRead, address);
    bus_.receive(count, take);
    bus_.select(false);
  }

  // Starts to clear the bits that are 0 in `bytes`, which lie within one page.
  void program(std::uint32_t address, std::span<const std::uint8_t> bytes) const {
    write(kProgram, address, bytes);
  }

  // Starts to set every bit of an aligned sector or block.
  void erase(std::uint32_t address, std::uint32_t bytes) const {
    write(bytes == engine::service::kFlashBlock ? kEraseBlock : kEraseSector, address, {});
  }

 private:
  // With three bytes of address, and with four.
  struct Opcodes {
    std::uint8_t narrow, wide;
  };
  static constexpr Opcodes kRead{0x03, 0x13}, kProgram{0x02, 0x12};
  static constexpr Opcodes kEraseSector{0x20, 0x21}, kEraseBlock{0xD8, 0xDC};
  static constexpr std::uint8_t kReadStatus = 0x05, kWriteEnable = 0x06, kReadId = 0x9F,
                                kWake = 0xAB;

  void begin(std::uint8_t opcode) const {
    bus_.select(true);
    bus_.send(opcode);
  }

  [[gnu::noinline]] void begin(Opcodes opcodes, std::uint32_t address) const {
    const bool wide = size_ > kNarrowReach;
    begin(wide ? opcodes.wide : opcodes.narrow);
    for (int shift = wide ? 24 : 16; shift >= 0; shift -= 8) {
      bus_.send(static_cast<std::uint8_t>(address >> shift));
    }
  }

  void command(std::uint8_t opcode) const { ask(opcode, 0); }

  // The answer has its first byte highest.
  [[gnu::noinline]] std::uint32_t ask(std::uint8_t opcode, std::uint32_t answer_bytes) const {
    std::uint32_t answer = 0;
    begin(opcode);
    bus_.receive(answer_bytes, [&answer](std::uint8_t byte) { answer = answer << 8 | byte; });
    bus_.select(false);
    return answer;
  }

  void write(Opcodes opcodes, std::uint32_t address, std::span<const std::uint8_t> bytes) const {
    command(kWriteEnable);
    begin(opcodes, address);
    for (const std::uint8_t byte : bytes) bus_.send(byte);
    bus_.select(false);
  }

  Bus bus_;
  std::uint32_t id_ = 0;
  std::uint32_t size_ = 0;
};

}  // namespace flash
