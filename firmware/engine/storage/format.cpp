#include "engine/storage/format.hpp"

namespace engine::storage {
namespace {

constexpr auto kCrcOfByte = [] {
  constexpr std::uint32_t kPolynomial = 0xEDB8'8320;
  std::array<std::uint32_t, 256> table{};
  for (std::uint32_t byte = 0; byte < table.size(); ++byte) {
    std::uint32_t crc = byte;
    for (int bit = 0; bit < 8; ++bit) crc = crc >> 1 ^ (crc & 1) * kPolynomial;
    table[byte] = crc;
  }
  return table;
}();

}  // namespace

std::uint32_t checksum(Bytes bytes, std::uint32_t so_far) {
  std::uint32_t crc = ~so_far;
  for (const std::uint8_t byte : bytes) crc = crc >> 8 ^ kCrcOfByte[(crc ^ byte) & 0xFF];
  return ~crc;
}

Condition FileHeader::condition() const {
  if (magic != kMagic) return Condition::kNoWorld;
  if (!is_sealed(*this) || version == 0) return Condition::kDamaged;
  if (version > kFormatVersion) return Condition::kNewer;
  const bool in_order = sizeof *this <= index_start && index_start <= index_end &&
                        index_end <= length && (index_end - index_start) % sizeof(IndexPage) == 0;
  return in_order ? Condition::kSound : Condition::kDamaged;
}

}  // namespace engine::storage
