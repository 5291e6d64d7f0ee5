// The world's part of a board's flash, read through JTAG, for the firmware's own Store to open.
#pragma once

#include <cstdint>
#include <map>

#include "engine/storage/layout.hpp"
#include "host/board/programmer.hpp"

namespace host::board {

// JTAG is slow, so this fetches only what is asked for, and never the part of the journal that has
// not been begun. It ignores writes. Every read throws as Programmer::read() does.
class JtagFlash final : public engine::storage::Flash {
 public:
  JtagFlash(Programmer& programmer, std::uint32_t chip_bytes);

  std::uint32_t size() const override { return size_; }
  bool busy() override { return false; }
  void read(std::uint32_t address, engine::storage::Buffer bytes) override;
  void program(std::uint32_t /*address*/, Bytes /*bytes*/) override {}
  void erase(std::uint32_t /*address*/, std::uint32_t /*bytes*/) override {}

 private:
  static constexpr std::uint32_t kPieceBytes = 2 * kBlockBytes;

  std::uint32_t count_begun_sectors();
  std::uint8_t byte_at(std::uint32_t address);

  Programmer& programmer_;
  std::uint32_t size_;
  std::map<std::uint32_t, Buffer> pieces_;  // by their addresses
  engine::storage::Layout layout_;
  std::uint32_t begun_sectors_ = UINT32_MAX;  // of the journal
};

}  // namespace host::board
