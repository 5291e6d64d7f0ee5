#include "host/board/jtag_flash.hpp"

namespace host::board {

using namespace engine::storage;

JtagFlash::JtagFlash(Programmer& programmer, std::uint32_t chip_bytes)
    : programmer_(programmer), size_(chip_bytes - kWorldOffset) {
  if (layout_.read(*this) == Condition::kSound) begun_sectors_ = count_begun_sectors();
}

void JtagFlash::read(std::uint32_t address, engine::storage::Buffer bytes) {
  for (std::uint8_t& byte : bytes) byte = byte_at(address++);
}

// A journal takes its sectors in order. It leaves a short gap where a write has failed or been cut.
std::uint32_t JtagFlash::count_begun_sectors() {
  constexpr std::uint32_t kLongestGap = 16;
  std::uint32_t begun = 0;
  for (std::uint32_t place = 0; place < layout_.journal_sectors() && place <= begun + kLongestGap;
       ++place) {
    SectorHeader header;
    read(layout_.journal_address(place), buffer_of(header));
    if (header.stamp == layout_.root().stamp) begun = place + 1;
  }
  return begun;
}

std::uint8_t JtagFlash::byte_at(std::uint32_t address) {
  const auto place = layout_.journal_place(address / kSectorBytes);
  if (place && *place >= begun_sectors_) return kErased;
  const std::uint32_t start = address / kPieceBytes * kPieceBytes;
  auto& piece = pieces_[start];
  if (piece.empty()) piece = programmer_.read(kWorldOffset + start, kPieceBytes);
  return piece[address - start];
}

}  // namespace host::board
