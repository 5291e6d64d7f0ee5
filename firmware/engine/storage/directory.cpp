#include "engine/storage/directory.hpp"

#include <algorithm>

namespace engine::storage {

// The list is a ring through the first entry.
Directory::Directory(Arena& arena, std::uint32_t capacity)
    : entries_(arena.take<Entry>(capacity + 1)), buckets_(arena.take<Link>(kBuckets)) {
  clear();
}

void Directory::clear() {
  entries_[0] = {};
  std::ranges::fill(buckets_, 0);
  size_ = bytes_ = 0;
}

bool Directory::put(const Entry& record) {
  Link link = link_to(record.key);
  if (link != 0) {
    const Entry& old = entries_[link];
    bytes_ -= old.total_bytes();
    entries_[old.older].newer = old.newer;
    entries_[old.newer].older = old.older;
  } else {
    if (size_ == capacity()) return false;
    link = ++size_;
    Link& bucket = buckets_[bucket_of(record.key)];
    entries_[link].chain = bucket;
    bucket = link;
  }

  Entry& entry = entries_[link];
  entry = {record.key, record.position, record.size, record.serial, entry.chain, entries_[0].older,
           0};
  entries_[entry.older].newer = link;
  entries_[0].older = link;
  bytes_ += entry.total_bytes();
  return true;
}

std::uint32_t Directory::bucket_of(const Key& key) {
  constexpr std::uint32_t kGolden = 0x9E37'79B9, kOther = 0x85EB'CA6B;
  const std::uint32_t rest = static_cast<std::uint32_t>(key.kind) << 24 | key.level << 16 | key.w;
  return ((key.x + rest * kOther) * kOther + key.z) * kGolden >> (32 - kBucketBits);
}

Directory::Link Directory::link_to(const Key& key) const {
  Link link = buckets_[bucket_of(key)];
  while (link != 0 && entries_[link].key != key) link = entries_[link].chain;
  return link;
}

}  // namespace engine::storage
