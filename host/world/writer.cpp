#include "host/world/writer.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "host/world/assemble.hpp"

namespace host::world {
namespace {

using engine::storage::FileHeader;
using engine::storage::RecordHeader;

constexpr std::size_t kFlushBytes = 1 << 20;

}  // namespace

Writer::Writer(std::shared_ptr<WorldLock> lock)
    : lock_(std::move(lock)),
      draft_(lock_->draft()),
      scratch_(std::make_unique<engine::storage::PayloadBuffer>()) {}

void Writer::put_bytes(const Key& key, Bytes payload) {
  has_gaps_ = places_.erase(key) != 0 || has_gaps_;
  if (payload.empty()) return;
  const std::uint32_t start = length_;
  length_ = checked_length(start + sizeof(RecordHeader) + payload.size(), draft_.file().name());
  places_[key] = {start, length_ - start};
  append(unwritten_, Record{key, payload});
  if (unwritten_.size() >= kFlushBytes) flush();
}

void Writer::put(const Key& key, const engine::ChunkData& chunk) {
  put_bytes(key, engine::storage::encode(chunk, *scratch_));
}

void Writer::put(const Key& key, const engine::Design& design) {
  put_bytes(key, engine::storage::encode(design, *scratch_));
}

void Writer::put_all(const Reader& world) {
  std::vector<Record> records(world.records().begin(), world.records().end());
  std::ranges::sort(records, {}, [](const Record& record) { return record.payload.data(); });
  for (const auto& [key, payload] : records) put_bytes(key, payload);
}

bool Writer::read(const Key& key, engine::ChunkData& chunk) {
  const auto found = places_.find(key);
  if (found == places_.end()) return false;
  flush();
  Image payload(found->second.bytes - sizeof(RecordHeader));
  draft_.file().read(found->second.offset + sizeof(RecordHeader), payload);
  if (engine::storage::decode(payload, chunk)) return true;
  throw std::runtime_error(draft_.file().name().string() +
                           ": a chunk that was copied into it is damaged");
}

std::uint32_t Writer::finish() {
  if (has_gaps_) close_gaps();
  std::vector<engine::storage::IndexEntry> entries;
  entries.reserve(places_.size());
  for (const auto& [key, place] : places_) entries.push_back({key, place.offset});
  const std::uint32_t index_start = length_;
  const Image index = build_index(std::move(entries), index_start);
  length_ = checked_length(index_start + index.size(), draft_.file().name());
  append(unwritten_, index);
  flush();
  draft_.file().write(0, bytes_of(compact_header(places_.size(), index_start, length_)));
  lock_->replace(std::move(draft_));
  lock_.reset();
  return length_;
}

void Writer::flush() {
  draft_.file().write(length_ - unwritten_.size(), unwritten_);
  unwritten_.clear();
}

// Copies the records that still count to another draft.
void Writer::close_gaps() {
  flush();
  Draft old = std::exchange(draft_, lock_->draft());
  length_ = sizeof(FileHeader);
  for (auto& [key, place] : places_) {
    unwritten_.resize(unwritten_.size() + place.bytes);
    old.file().read(place.offset, std::span(unwritten_).last(place.bytes));
    place.offset = std::exchange(length_, length_ + place.bytes);
    if (unwritten_.size() >= kFlushBytes) flush();
  }
}

}  // namespace host::world
