// Records in RAM that are to be saved together. It has copies of some, and only the headers of
// those that were promised, whose payloads are lent to it one at a time.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "engine/base/arena.hpp"
#include "engine/storage/format.hpp"

namespace engine::storage {

class Batch {
 public:
  static constexpr std::uint32_t kMostRecords = 128;
  static constexpr std::uint32_t kUsualBytes = 64 * 1024;  // for the copies

  struct Record {
    RecordHeader header;
    Bytes payload;

    bool at_hand() const { return payload.size() == header.size; }
  };
  static constexpr std::size_t arena_bytes(std::uint32_t bytes) {
    return kMostRecords * sizeof(Record) + bytes;
  }

  Batch(Arena& arena, std::uint32_t bytes)
      : records_(arena.take<Record>(kMostRecords)), bytes_(arena.take<std::uint8_t>(bytes)) {}

  void clear() {
    count_ = used_ = 0;
    lent_ = nullptr;
  }
  std::span<const Record> records() const { return records_.first(count_); }
  const Record* find(const Key& key) const {
    const std::uint32_t place = place_of(key);
    return place < count_ ? &records_[place] : nullptr;
  }

  // Copies the payload, in place of any that the key had. False if there is no room.
  bool put(const Key& key, Bytes payload) {
    if (payload.size() > bytes_.size() - used_) return false;
    const Buffer copy = bytes_.subspan(used_, payload.size());
    if (!enter({RecordHeader::of(key, payload), copy})) return false;
    std::ranges::copy(payload, copy.begin());
    used_ += copy.size();
    return true;
  }
  // The same, but it takes no room for the payload.
  bool promise(const Key& key, Bytes payload) {
    return enter({RecordHeader::of(key, payload), {}});
  }
  // The very bytes that were promised. The loan before this one ends.
  void lend(const Key& key, Bytes payload) {
    if (lent_ != nullptr) lent_->payload = {};
    lent_ = &records_[place_of(key)];
    lent_->payload = payload;
  }

 private:
  bool enter(const Record& record) {
    const std::uint32_t place = place_of(record.header.key);
    if (place == kMostRecords) return false;
    records_[place] = record;
    count_ = std::max(count_, place + 1);
    return true;
  }

  std::uint32_t place_of(const Key& key) const {
    std::uint32_t place = 0;
    while (place < count_ && records_[place].header.key != key) ++place;
    return place;
  }

  std::span<Record> records_;
  Buffer bytes_;
  std::uint32_t count_ = 0;
  std::uint32_t used_ = 0;
  Record* lent_ = nullptr;
};

}  // namespace engine::storage
