// The fixed structures of a world file and of the flash, byte for byte.
// docs/reference/world-format.md explains them. Each ends in a CRC-32 of the rest.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <type_traits>

#include "engine/storage/key.hpp"
#include "engine/wire/crc32.hpp"

namespace engine::storage {

static_assert(std::endian::native == std::endian::little, "structures are stored as they are");

inline constexpr std::uint32_t kFormatVersion = 1;

template <typename T>
Bytes bytes_of(const T& value) {
  static_assert(std::has_unique_object_representations_v<T>, "padding would be stored");
  return {reinterpret_cast<const std::uint8_t*>(&value), sizeof value};
}
template <typename T>
Buffer buffer_of(T& value) {
  return {reinterpret_cast<std::uint8_t*>(&value), bytes_of(value).size()};
}

template <typename T>
T sealed(T value) {
  value.crc = crc32(bytes_of(value).first(sizeof value - sizeof value.crc));
  return value;
}
bool is_sealed(const auto& value) {
  return value.crc == crc32(bytes_of(value).first(sizeof value - sizeof value.crc));
}

// What is wrong with a world, if anything.
enum class Condition : std::uint8_t { kSound, kNoWorld, kDamaged, kNewer };

// A file is this, records, the index's pages from the leaves up, and then any later records.
// Every version keeps `magic`, `version` and `crc` where they are.
struct FileHeader {
  static constexpr std::array<std::uint8_t, 8> kMagic{0x89, 'V', 'X', 'B', '\r', '\n', 0x1A, '\n'};

  std::array<std::uint8_t, 8> magic = kMagic;
  std::uint32_t version = kFormatVersion;
  std::uint32_t records = 0;  // in the index
  std::uint32_t index_start = 0;
  std::uint32_t index_end = 0;
  std::uint32_t length = 0;  // anything after this is a save that was never finished
  std::uint32_t crc = 0;

  Condition condition() const;
};

// The payload follows. A record with none removes its key.
struct RecordHeader {
  Key key;
  std::uint32_t size = 0;
  std::uint32_t payload_crc = 0;
  std::uint32_t crc = 0;

  static RecordHeader of(const Key& key, Bytes payload) {
    return sealed(RecordHeader{key, static_cast<std::uint32_t>(payload.size()), crc32(payload)});
  }
  std::uint32_t total_bytes() const { return sizeof(RecordHeader) + size; }
};

struct IndexEntry {
  Key key;
  std::uint32_t offset = 0;  // in the file: of the record, or of the page that begins with `key`
};

struct IndexPage {
  static constexpr std::uint32_t kEntries = 32;

  std::uint16_t count = 0;
  std::uint16_t height = 0;  // 0 for a leaf
  std::array<IndexEntry, kEntries> entries{};
  std::uint32_t crc = 0;
};

// Sectors of the flash.
struct Extent {
  std::uint32_t first = 0;
  std::uint32_t count = 0;

  std::uint32_t end() const { return first + count; }
};

// Each of the flash's first two sectors may begin with one. The later generation counts.
struct Root {
  static constexpr std::array<std::uint8_t, 4> kMagic{'V', 'X', 'B', 'R'};
  static constexpr std::uint32_t kSectors = 2;

  std::array<std::uint8_t, 4> magic = kMagic;
  std::uint32_t version = kFormatVersion;
  std::uint32_t generation = 0;
  std::uint32_t stamp = 0;         // tells this world's journal from what earlier ones left
  std::uint32_t file_bytes = 0;    // 0 if the world is all journal
  std::array<Extent, 16> extents;  // where the file lies, in rising order; spare ones are empty
  std::uint32_t crc = 0;
};

// A file that a board has played in place has a *tail*: from the first whole sector past its
// length, an image of a flash whose root has no file. That journal has the board's saves.
inline constexpr std::uint32_t kTailBytes = 8 << 20;
inline constexpr std::uint32_t kLongestFileWithTail = UINT32_MAX - 2 * kTailBytes;
constexpr std::uint32_t start_of_tail(std::uint32_t length) {
  return (length + 4095) / 4096 * 4096;
}

// Begins each sector of the journal.
struct SectorHeader {
  std::uint32_t stamp = 0;
  std::uint32_t sequence = 0;
  std::uint32_t oldest = 0;     // no earlier sector was needed when this one was begun
  std::uint32_t continued = 0;  // the bytes still to come of a record from the sector before
  std::uint32_t crc = 0;
};

static_assert(sizeof(FileHeader) == 32 && sizeof(RecordHeader) == 28 && sizeof(IndexPage) == 648 &&
              sizeof(Root) == 152 && sizeof(SectorHeader) == 20);

}  // namespace engine::storage
