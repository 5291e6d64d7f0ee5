#include "engine/storage/journal.hpp"

#include <algorithm>
#include <array>

namespace engine::storage {
namespace {

constexpr std::uint32_t kHeaderBytes = sizeof(RecordHeader);
constexpr std::uint32_t kLargestMove = kLargestPayload + kHeaderBytes;
// There is always room to replace this much. A batch may be larger.
constexpr std::uint32_t kUsualBatch = Batch::kUsualBytes + Batch::kMostRecords * kHeaderBytes;
// How many writes of one batch may fail before the flash is given up.
constexpr std::uint32_t kMostFailures = 8;

// The most room that records of this many bytes take, with their commit and the ends of sectors
// that are too short for a header.
constexpr std::uint32_t room_for(std::uint32_t bytes) {
  return bytes + (bytes / Position::kSectorRoom + 4) * kHeaderBytes;
}

}  // namespace

Journal::Journal(Flash& flash, const Layout& layout, Arena& arena, std::uint32_t most_keys)
    : flash_(flash),
      layout_(layout),
      log_(flash, layout),
      directory_(arena, most_keys),
      records_(arena.take<Directory::Entry>(Batch::kMostRecords)) {}

// Writing goes on in a fresh sector: bits that a power cut left half programmed may read either
// way.
void Journal::open() {
  close();
  const JournalScan found = scan_journal(flash_, layout_, directory_, records_);
  log_.move_head(found.next_sector);
  commits_ = found.commits;
  serial_ = found.serial;
  damaged_ = found.damaged;
  // Compaction would drop the records that the directory has no room for.
  if (found.overflowed) state_ = State::kFailed;
}

void Journal::close() {
  log_.check();  // of a write that no longer matters
  log_.move_head(0);
  directory_.clear();
  state_ = State::kIdle;
  record_count_ = 0;
  damaged_ = false;
}

bool Journal::uses(std::uint32_t sector) const {
  const std::optional<std::uint32_t> place = layout_.journal_place(sector);
  if (!place) return false;
  const std::uint32_t sectors = layout_.journal_sectors(), oldest = oldest_sector();
  return (*place + sectors - oldest % sectors) % sectors <
         log_.head().sector_boundary().sequence - oldest;
}

// Compaction always has room for its largest move, and for what many power cuts in a row waste.
std::uint32_t Journal::reserve() const {
  return room_for(kLargestMove) + 2 * Position::kSectorRoom + log_.capacity() / 8;
}

// The quarter that stays free bounds how often a record is copied.
std::uint32_t Journal::limit_beside(std::uint32_t batch_bytes) const {
  const std::uint32_t kept = reserve() + room_for(batch_bytes) + 2 * Position::kSectorRoom;
  return (log_.capacity() - std::min(kept, log_.capacity())) / 4 * 3;
}

std::uint32_t Journal::limit() const { return limit_beside(kUsualBatch); }

bool Journal::commit(const Batch& batch) {
  std::uint32_t keys = directory_.size(), added = 0, replaced = 0;
  for (const Batch::Record& record : batch.records()) {
    const Directory::Entry* const old = directory_.find(record.header.key);
    added += record.header.total_bytes();
    replaced += old != nullptr ? old->total_bytes() : 0;
    keys += old == nullptr ? 1 : 0;
  }
  const bool overfills = added > replaced && directory_.bytes() + added - replaced > limit();
  // What a batch replaces takes up room until its commit.
  const bool too_long = added > kUsualBatch && directory_.bytes() > limit_beside(added);
  if (overfills || too_long || keys > directory_.capacity()) return false;
  batch_ = &batch;
  batch_bytes_ = added;
  moved_bytes_ = failures_ = 0;
  state_ = State::kWriting;
  return true;
}

const Batch::Record* Journal::awaited() const {
  if (state_ != State::kWriting || moving_ || records_done_ >= record_count_) return nullptr;
  const Batch::Record& next = batch_->records()[records_done_];
  return next.at_hand() ? nullptr : &next;
}

bool Journal::step() {
  if (state_ != State::kWriting || awaited() != nullptr || flash_.busy()) return false;
  if (!log_.check()) {
    retry();
  } else if (record_count_ == 0) {
    plan();
  } else if (records_done_ < record_count_) {
    write_some();
  } else if (records_done_ == record_count_) {
    write_commit();
  } else if (const std::optional<bool> kept = flash_.has_kept_all()) {
    *kept ? finish() : retry();
  }
  return true;
}

std::uint32_t Journal::oldest_sector() const {
  if (const Directory::Entry* oldest = directory_.oldest()) return oldest->position.sequence;
  const bool has_begun = record_count_ > 0 && (records_done_ > 0 || begun_);
  return (has_begun ? records_[0].position : log_.head()).sequence;
}

// Where the oldest live record will be once the transaction under way counts.
Position Journal::oldest_afterwards() const {
  const Directory::Entry* entry = directory_.oldest();
  for (std::uint32_t count = 0; entry != nullptr; entry = directory_.newer(*entry), ++count) {
    const bool replaced = moving_ ? count < record_count_ : batch_->find(entry->key) != nullptr;
    if (!replaced) return entry->position;
  }
  return records_[0].position;
}

bool Journal::short_of_room() const {
  return log_.room(oldest_sector()) < reserve() + room_for(batch_bytes_);
}

// Long before room runs out, each batch pays for a little compaction. That holds the log to about
// twice its live records, in bytes and in number, so that opening it stays quick.
bool Journal::wants_compaction() const {
  constexpr std::uint32_t kSpareBytes = 64 * 1024, kSpareRecords = 1024;
  const Directory::Entry* const oldest = directory_.oldest();
  if (oldest == nullptr) return false;
  const std::uint32_t length = log_.capacity() - log_.room(oldest_sector());
  const bool mostly_dead = length > 2 * directory_.bytes() + kSpareBytes ||
                           serial_ - oldest->serial > 2 * directory_.size() + kSpareRecords;
  return short_of_room() || (mostly_dead && moved_bytes_ <= 2 * batch_bytes_);
}

void Journal::plan() {
  records_done_ = 0;
  begun_ = false;
  moving_ = wants_compaction();
  if (moving_) return plan_compaction();
  for (const Batch::Record& record : batch_->records()) {
    records_[record_count_++] = {record.header.key, {}, record.header.size};
  }
}

void Journal::plan_compaction() {
  const std::uint32_t room = log_.room(oldest_sector());
  std::uint32_t bytes = 0;
  for (const Directory::Entry* entry = directory_.oldest();
       entry != nullptr && record_count_ < records_.size(); entry = directory_.newer(*entry)) {
    const std::uint32_t with_it = bytes + entry->total_bytes();
    if (with_it > kLargestMove || room_for(with_it) > room) break;
    records_[record_count_++] = *entry;
    bytes = with_it;
  }
  moved_bytes_ += bytes;
  if (record_count_ == 0 || moved_bytes_ > 2 * log_.capacity()) state_ = State::kFailed;
}

void Journal::write_some() {
  Directory::Entry& record = records_[records_done_];
  if (!begun_) {
    log_.begin_record(record.total_bytes());
    source_ = record.position;
    record.position = log_.head();
    record.serial = ++serial_;
    bytes_done_ = 0;
    begun_ = true;
  }

  std::array<std::uint8_t, Flash::kPageBytes> copy;
  Bytes next;
  if (moving_) {
    const Buffer part =
        Buffer(copy).first(std::min<std::size_t>(copy.size(), record.total_bytes() - bytes_done_));
    if (!log_.has_at_hand(source_ + bytes_done_, part.size())) return;
    log_.read(source_ + bytes_done_, part);
    next = part;
  } else {
    const auto& [header, payload] = batch_->records()[records_done_];
    next = bytes_done_ < kHeaderBytes ? bytes_of(header).subspan(bytes_done_)
                                      : payload.subspan(bytes_done_ - kHeaderBytes);
  }
  bytes_done_ += log_.append(next, oldest_sector());
  if (bytes_done_ < record.total_bytes()) return;
  ++records_done_;
  begun_ = false;
}

void Journal::write_commit() {
  if (!begun_) {
    log_.begin_record(kHeaderBytes);
    bytes_done_ = 0;
    begun_ = true;
  }
  const Commit commit{commits_ + 1, record_count_, oldest_afterwards()};
  const RecordHeader header = RecordHeader::of(commit.key(), {});
  bytes_done_ += log_.append(bytes_of(header).subspan(bytes_done_), oldest_sector());
  if (bytes_done_ == kHeaderBytes) ++records_done_;
}

void Journal::finish() {
  for (const Directory::Entry& record : records_.first(record_count_)) directory_.put(record);
  record_count_ = 0;
  ++commits_;
  ++serial_;
  if (moving_) {
    ++compactions_;
  } else {
    state_ = State::kIdle;
  }
}

// The transaction begins again, past the sector that would not take it.
void Journal::retry() {
  log_.move_head(log_.head().sequence + 1);
  record_count_ = 0;
  if (++failures_ == kMostFailures) state_ = State::kFailed;
}

}  // namespace engine::storage
