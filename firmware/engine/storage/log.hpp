// The journal's sectors as one stream of records, written at its head and going round for ever.
// So every sector is erased equally often.
#pragma once

#include <array>
#include <cstdint>

#include "engine/storage/layout.hpp"

namespace engine::storage {

// A sector's sequence number, and a count of bytes from the end of its header.
struct Position {
  static constexpr std::uint32_t kSectorRoom = Flash::kSectorBytes - sizeof(SectorHeader);

  std::uint32_t sequence = 0;
  std::uint32_t offset = 0;

  Position operator+(std::uint32_t bytes) const {
    return {sequence + (offset + bytes) / kSectorRoom, (offset + bytes) % kSectorRoom};
  }
  // The first place from here on where a sector, or a record, can begin. A record's header is never
  // split, so that what is written in the next sector after a power cut cannot complete it.
  Position sector_boundary() const { return offset == 0 ? *this : Position{sequence + 1, 0}; }
  Position record_boundary() const {
    return offset + sizeof(RecordHeader) > kSectorRoom ? sector_boundary() : *this;
  }
  friend auto operator<=>(const Position&, const Position&) = default;
};

// Ends a transaction. It is stored as the key of a record with no payload.
struct Commit {
  std::uint32_t number = 0;   // one more than the last
  std::uint32_t records = 0;  // how many of those just before it belong to it
  Position oldest;            // of the first record that is still needed

  static Commit from(const Key& key) {
    return {static_cast<std::uint32_t>(key.x),
            static_cast<std::uint32_t>(key.y),
            {static_cast<std::uint32_t>(key.z), key.w}};
  }
  Key key() const {
    return {.kind = Kind::kCommit,
            .w = static_cast<std::uint16_t>(oldest.offset),
            .x = static_cast<std::int32_t>(number),
            .z = static_cast<std::int32_t>(oldest.sequence),
            .y = static_cast<std::int32_t>(records)};
  }
};

// Programs part of a page, and later reads it back.
class CheckedWriter {
 public:
  explicit CheckedWriter(Flash& flash) : flash_(flash) {}

  // With the flash idle. Starts on as many of `bytes` as lie in the page, and returns that count.
  std::uint32_t program(std::uint32_t address, Bytes bytes);
  // With the flash idle again: whether it holds them. True if they have been checked already.
  bool check();

 private:
  Flash& flash_;
  std::array<std::uint8_t, Flash::kPageBytes> expected_{};
  std::uint32_t address_ = 0;
  std::uint32_t size_ = 0;
};

// Everything that touches the flash needs it idle.
class Log {
 public:
  Log(Flash& flash, const Layout& layout) : flash_(flash), layout_(layout), writer_(flash) {}

  std::uint32_t capacity() const { return layout_.journal_sectors() * Position::kSectorRoom; }
  // How many bytes can be written before the head reaches the sector `oldest` again.
  std::uint32_t room(std::uint32_t oldest) const;
  void read(Position from, Buffer bytes) const;
  // Whether that would not wait, for up to a sector's worth. The flash may be busy.
  bool has_at_hand(Position from, std::uint32_t bytes) const;

  Position head() const { return head_; }
  // Goes on at the start of that sector, whatever it holds.
  void move_head(std::uint32_t sequence);
  void begin_record(std::uint32_t bytes);
  // Starts one erase or program on the way to writing the record's next `bytes`, and returns how
  // many of them that took. Sectors from `oldest` on are still needed.
  std::uint32_t append(Bytes bytes, std::uint32_t oldest);
  // Whether the flash holds what append() last gave it.
  bool check() { return writer_.check(); }

 private:
  enum class Sector : std::uint8_t { kStale, kErased, kBegun };

  std::uint32_t address_of(Position position) const;

  Flash& flash_;
  const Layout& layout_;
  CheckedWriter writer_;
  Position head_;
  Sector sector_ = Sector::kStale;  // the head's
  std::uint32_t record_bytes_ = 0;
  std::uint32_t record_left_ = 0;
};

}  // namespace engine::storage
