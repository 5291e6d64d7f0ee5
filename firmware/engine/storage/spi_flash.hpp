// The world's part of an SPI NOR chip, by the commands that every vendor shares.
#pragma once

#include <array>
#include <cstdint>

#include "engine/storage/flash.hpp"
#include "engine/storage/layout.hpp"

namespace engine::storage {

// A Bus has select(bool), send(Bytes) and receive(Buffer). The chip must be awake and idle at
// first, as the boot ROM leaves it.
template <typename Bus>
class SpiFlash final : public Flash {
 public:
  explicit SpiFlash(Bus bus = {}, std::uint32_t offset = kWorldOffset)
      : bus_(bus), offset_(offset) {
    std::array<std::uint8_t, 3> id{};
    transfer(std::array{kReadId}, {}, id);
    chip_bytes_ = bytes_for(id[2]);
  }

  std::uint32_t size() const override { return chip_bytes_ > offset_ ? chip_bytes_ - offset_ : 0; }

  // A chip that has stopped answering counts as idle, so that its writes fail instead of hanging.
  bool busy() override {
    constexpr std::uint8_t kBusyBit = 1, kUndriven = 0xFF;
    if (!writing_) return false;
    std::uint8_t status = 0;
    transfer(std::array{kReadStatus}, {}, {&status, 1});
    writing_ = (status & kBusyBit) != 0 && status != kUndriven;
    return writing_;
  }

  void read(std::uint32_t address, Buffer bytes) override { command(kRead, address, {}, bytes); }
  void program(std::uint32_t address, Bytes bytes) override { write(kProgram, address, bytes); }
  void erase(std::uint32_t address, std::uint32_t bytes) override {
    write(bytes == kBlockBytes ? kEraseBlock : kEraseSector, address, {});
  }

 private:
  // With three bytes of address, and with the four that a chip of over 16 MiB needs.
  struct Opcodes {
    std::uint8_t narrow, wide;
  };
  static constexpr Opcodes kRead{0x03, 0x13}, kProgram{0x02, 0x12};
  static constexpr Opcodes kEraseSector{0x20, 0x21}, kEraseBlock{0xD8, 0xDC};
  static constexpr std::uint8_t kReadStatus = 0x05, kWriteEnable = 0x06, kReadId = 0x9F;

  // The ID ends in the size's logarithm, but some vendors follow 0x19 with 0x20.
  static std::uint32_t bytes_for(std::uint8_t code) {
    const int bits = code >= 0x20 ? code - 6 : code;
    return bits >= 16 && bits <= 31 ? 1U << bits : 0;
  }

  void write(Opcodes opcodes, std::uint32_t address, Bytes bytes) {
    transfer(std::array{kWriteEnable}, {}, {});
    command(opcodes, address, bytes, {});
    writing_ = true;
  }

  void command(Opcodes opcodes, std::uint32_t address, Bytes out, Buffer in) {
    const bool wide = chip_bytes_ > 1 << 24;
    const std::uint32_t at = offset_ + address;
    const auto byte = [at](int number) { return static_cast<std::uint8_t>(at >> 8 * number); };
    const std::array header{opcodes.wide, wide ? byte(3) : opcodes.narrow, byte(2), byte(1),
                            byte(0)};
    transfer(Bytes(header).subspan(wide ? 0 : 1), out, in);
  }

  void transfer(Bytes header, Bytes out, Buffer in) {
    bus_.select(true);
    bus_.send(header);
    bus_.send(out);
    bus_.receive(in);
    bus_.select(false);
  }

  Bus bus_;
  std::uint32_t offset_;
  std::uint32_t chip_bytes_ = 0;
  bool writing_ = false;
};

}  // namespace engine::storage
