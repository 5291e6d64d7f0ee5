// Records in RAM that are to be saved together.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "engine/arena.hpp"
#include "engine/storage/format.hpp"

namespace engine::storage {

class Batch {
 public:
  static constexpr std::uint32_t kMostRecords = 128;
  static constexpr std::uint32_t kMostBytes = 64 * 1024;  // of payload

  struct Record {
    RecordHeader header;
    Bytes payload;
  };
  static constexpr std::size_t kArenaBytes = kMostRecords * sizeof(Record) + kMostBytes;

  explicit Batch(Arena& arena)
      : records_(arena.take<Record>(kMostRecords)), bytes_(arena.take<std::uint8_t>(kMostBytes)) {}

  void clear() { count_ = used_ = 0; }
  std::span<const Record> records() const { return records_.first(count_); }
  const Record* find(const Key& key) const {
    const std::uint32_t place = place_of(key);
    return place < count_ ? &records_[place] : nullptr;
  }

  // Copies the payload, in place of any that the key had. False if there is no room.
  bool put(const Key& key, Bytes payload) {
    const std::uint32_t place = place_of(key);
    if (place == kMostRecords || payload.size() > kMostBytes - used_) return false;
    const Buffer copy = bytes_.subspan(used_, payload.size());
    std::ranges::copy(payload, copy.begin());
    records_[place] = {RecordHeader::of(key, copy), copy};
    used_ += copy.size();
    count_ = std::max(count_, place + 1);
    return true;
  }

 private:
  std::uint32_t place_of(const Key& key) const {
    std::uint32_t place = 0;
    while (place < count_ && records_[place].header.key != key) ++place;
    return place;
  }

  std::span<Record> records_;
  Buffer bytes_;
  std::uint32_t count_ = 0;
  std::uint32_t used_ = 0;
};

}  // namespace engine::storage
