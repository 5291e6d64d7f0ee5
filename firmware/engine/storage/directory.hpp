// Where the newest record of each key lies in the journal. It is kept in RAM only.
#pragma once

#include <cstdint>
#include <span>

#include "engine/base/arena.hpp"
#include "engine/storage/log.hpp"

namespace engine::storage {

// A hash table by column, whose entries are also listed from the oldest record to the newest.
class Directory {
 public:
  using Link = std::uint16_t;  // an entry's place; the first stands for none

  struct Entry {
    Key key;
    Position position;
    std::uint32_t size = 0;    // of the payload
    std::uint32_t serial = 0;  // counts the journal's records, live or not
    Link chain = 0, older = 0, newer = 0;

    std::uint32_t total_bytes() const { return sizeof(RecordHeader) + size; }
  };

  static constexpr std::size_t arena_bytes(std::uint32_t capacity) {
    return (capacity + 1) * sizeof(Entry) + kBuckets * sizeof(Link) + 2 * Arena::kLineBytes;
  }
  Directory(Arena& arena, std::uint32_t capacity);
  void clear();

  std::uint32_t size() const { return size_; }
  std::uint32_t capacity() const { return entries_.size() - 1; }
  // What the records take up, with their headers.
  std::uint32_t bytes() const { return bytes_; }

  // Makes `record` its key's, and the newest of all. False if there is no room for a new key.
  bool put(const Entry& record);
  const Entry* find(const Key& key) const { return entry(link_to(key)); }
  const Entry* oldest() const { return entry(entries_[0].newer); }
  const Entry* newest() const { return entry(entries_[0].older); }
  const Entry* older(const Entry& than) const { return entry(than.older); }
  const Entry* newer(const Entry& than) const { return entry(than.newer); }
  void for_each_in_column(const Key& key, auto&& visit) const {
    for (Link at = buckets_[bucket_of(key)]; at != 0; at = entries_[at].chain) {
      if (entries_[at].key.same_column(key)) visit(entries_[at]);
    }
  }

 private:
  static constexpr int kBucketBits = 12;
  static constexpr std::uint32_t kBuckets = 1 << kBucketBits;

  static std::uint32_t bucket_of(const Key& key);
  Link link_to(const Key& key) const;
  const Entry* entry(Link link) const { return link == 0 ? nullptr : &entries_[link]; }

  std::span<Entry> entries_;
  std::span<Link> buckets_;
  std::uint32_t size_ = 0;
  std::uint32_t bytes_ = 0;
};

}  // namespace engine::storage
