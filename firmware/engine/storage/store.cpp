#include "engine/storage/store.hpp"

#include <algorithm>

#include "engine/storage/installer.hpp"

namespace engine::storage {

Store::Store(Flash& flash, Arena& arena, const StoreSizes& sizes)
    : flash_(flash),
      index_(flash, layout_, arena, sizes.index_pages),
      journal_(flash, layout_, arena, sizes.most_keys),
      batch_(arena, sizes.batch_bytes) {}

void Store::close() {
  flash_.wait();
  elsewhere_ = nullptr;
  first_root_.reset();
  batch_.clear();
  index_.close();
  journal_.close();
  saves_ = 0;
  full_ = met_damage_ = false;
}

void Store::open(Source& source) {
  close();
  elsewhere_ = &source;
  condition_ = Condition::kSound;
}

Condition Store::open() {
  close();
  condition_ = layout_.read(flash_);
  if (condition_ == Condition::kSound) condition_ = index_.open();
  if (condition_ == Condition::kSound) journal_.open();
  return condition_;
}

bool Store::start_new_world() {
  if (is_elsewhere()) return false;
  Installer installer(*this, 0);
  refused_world_ = !installer.finish(crc32({}));
  return !refused_world_;
}

void Store::begin_first_world() {
  refused_world_ = largest_file(flash_.size()) == 0;
  if (!refused_world_) first_root_.emplace(flash_, layout_, Root{});
}

// No sector bears the new root's stamp, so the journal is empty without a search.
bool Store::step_first_world() {
  if (flash_.busy()) return false;
  if (first_root_->step()) return true;
  if (!first_root_->failed()) condition_ = layout_.read(flash_);
  refused_world_ = condition_ != Condition::kSound;
  first_root_.reset();
  return true;
}

const Batch::Record* Store::staged(const Key& key) const {
  const Batch::Record* const record = batch_.find(key);
  return record != nullptr && record->at_hand() ? record : nullptr;
}

std::optional<bool> Store::contains(const Key& key) {
  if (const Batch::Record* record = staged(key)) return !record->payload.empty();
  if (const Directory::Entry* entry = journal_.directory().find(key)) return entry->size != 0;
  const FileIndex::Cursor cursor = index_.seek(key);
  if (cursor.state == FileIndex::Cursor::kFlashBusy) return std::nullopt;
  return cursor.state == FileIndex::Cursor::kAtEntry && cursor.entry.key == key;
}

std::optional<Heights> Store::heights(const Key& chunk) {
  if (is_elsewhere()) return elsewhere_->heights(chunk);
  Heights heights;
  const auto note = [&](int y, bool present) {
    const std::int64_t above = std::int64_t{y} - chunk.y;
    const std::uint64_t bit = above >= 0 && above < 64 ? std::uint64_t{1} << above : 0;
    heights.mask = present ? heights.mask | bit : heights.mask & ~bit;
    if (!present) return;
    heights.lowest = std::min(heights.lowest, y);
    heights.highest = std::max(heights.highest, y);
  };

  Key bottom = chunk;
  bottom.y = INT_MIN;
  FileIndex::Cursor cursor = index_.seek(bottom);
  for (; cursor.state == FileIndex::Cursor::kAtEntry && cursor.entry.key.same_column(chunk);
       cursor = index_.next(cursor)) {
    note(cursor.entry.key.y, true);
  }
  if (cursor.state == FileIndex::Cursor::kFlashBusy) return std::nullopt;
  journal_.directory().for_each_in_column(
      chunk, [&](const Directory::Entry& entry) { note(entry.key.y, entry.size != 0); });
  for (const Batch::Record& record : batch_.records()) {
    const Key& key = record.header.key;
    if (key.same_column(chunk) && record.at_hand()) note(key.y, !record.payload.empty());
  }
  return heights;
}

Progress Store::read(Reading& reading) {
  if (is_elsewhere()) {
    Buffer payload = reading.buffer_;
    const Progress progress = elsewhere_->read(reading.key_, payload);
    reading.header_.size = payload.size();
    return progress;
  }
  if (const Batch::Record* record = staged(reading.key_)) {
    if (record->payload.empty()) return Progress::kAbsent;
    if (record->payload.size() > reading.buffer_.size()) return Progress::kDamaged;
    std::ranges::copy(record->payload, reading.buffer_.begin());
    reading.header_ = record->header;
    reading.origin_.reset();
    return Progress::kDone;
  }

  const std::uint32_t generation = layout_.root().generation;
  if (const Directory::Entry* entry = journal_.directory().find(reading.key_)) {
    if (entry->size == 0) return Progress::kAbsent;
    const Position start = entry->position;
    return read_stored(
        reading, {generation, start.sequence, start.offset},
        [&](std::uint32_t offset, std::uint32_t bytes) {
          return journal_.log().has_at_hand(start + offset, bytes);
        },
        [&](std::uint32_t offset, Buffer bytes) {
          journal_.log().read(start + offset, bytes);
          return true;
        });
  }

  const FileIndex::Cursor cursor = index_.seek(reading.key_);
  if (cursor.state == FileIndex::Cursor::kFlashBusy) return Progress::kWorking;
  if (cursor.state == FileIndex::Cursor::kAtEnd || cursor.entry.key != reading.key_) {
    return Progress::kAbsent;
  }
  const std::uint32_t start = cursor.entry.offset;
  return read_stored(
      reading, {generation, Reading::Origin::kInFile, start},
      [&](std::uint32_t offset, std::uint32_t bytes) {
        return layout_.has_at_hand(flash_, start + offset, bytes);
      },
      [&](std::uint32_t offset, Buffer bytes) {
        return layout_.read_file(flash_, start + offset, bytes);
      });
}

// The two functions take an offset from the start of the record's header.
Progress Store::read_stored(Reading& reading, const Reading::Origin& origin, auto&& is_at_hand,
                            auto&& read_at) {
  constexpr std::uint32_t kStepBytes = 512;
  const auto damaged = [&] {
    reading.origin_.reset();
    met_damage_ = true;
    return Progress::kDamaged;
  };

  RecordHeader& header = reading.header_;
  if (reading.origin_ != origin) {
    if (!is_at_hand(0, sizeof header)) return Progress::kWorking;
    if (!read_at(0, buffer_of(header)) || !is_sealed(header) || header.key != reading.key_ ||
        header.size > reading.buffer_.size()) {
      return damaged();
    }
    reading.origin_ = origin;
    reading.done_ = reading.crc_ = 0;
  }
  const Buffer part =
      reading.buffer_.subspan(reading.done_, std::min(header.size - reading.done_, kStepBytes));
  if (!is_at_hand(sizeof header + reading.done_, part.size())) return Progress::kWorking;
  if (!read_at(sizeof header + reading.done_, part)) return damaged();
  reading.crc_ = crc32(part, reading.crc_);
  reading.done_ += part.size();
  if (reading.done_ < header.size) return Progress::kWorking;
  return reading.crc_ == header.payload_crc ? Progress::kDone : damaged();
}

Bytes Store::read_now(const Key& key, Buffer buffer) {
  Reading reading(key, buffer);
  Progress progress = read(reading);
  for (; progress == Progress::kWorking; progress = read(reading)) wait();
  return progress == Progress::kDone ? reading.payload() : Bytes{};
}

bool Store::can_stage() const {
  return condition_ == Condition::kSound && !installing_ && !is_elsewhere() &&
         journal_.state() == Journal::State::kIdle;
}

bool Store::may_stage(const Key& key, Bytes payload) const {
  return can_stage() && key.kind != Kind::kCommit && payload.size() <= kLargestPayload;
}

bool Store::stage(const Key& key, Bytes payload) {
  return may_stage(key, payload) && batch_.put(key, payload);
}

bool Store::promise(const Key& key, Bytes payload) {
  return may_stage(key, payload) && batch_.promise(key, payload);
}

std::optional<Key> Store::owed() const {
  const Batch::Record* const record = journal_.awaited();
  return record != nullptr ? std::optional(record->header.key) : std::nullopt;
}

void Store::unstage_all() {
  if (journal_.state() == Journal::State::kIdle) batch_.clear();
}

bool Store::commit() {
  if (!can_stage()) return false;
  if (batch_.records().empty()) return true;
  if (!journal_.commit(batch_)) {
    batch_.clear();
    full_ = true;
    return false;
  }
  full_ = full_ && std::ranges::none_of(batch_.records(), [](const Batch::Record& record) {
            return record.header.key.kind == Kind::kChunk;
          });
  return true;
}

bool Store::step() {
  if (first_root_) return step_first_world();
  if (!journal_.step()) return false;
  if (journal_.state() == Journal::State::kIdle) {
    batch_.clear();
    ++saves_;
  }
  return true;
}

SaveState Store::save_state() const {
  if (first_root_) return SaveState::kSaving;
  if (journal_.state() == Journal::State::kFailed) return SaveState::kFailed;
  if (refused_world_ && condition_ != Condition::kSound) return SaveState::kFailed;
  if (journal_.state() == Journal::State::kWriting) return SaveState::kSaving;
  return full_ ? SaveState::kFull : SaveState::kSaved;
}

bool Store::uses(std::uint32_t sector) const {
  if (sector < Root::kSectors) return true;
  return condition_ == Condition::kSound && (layout_.holds_file(sector) || journal_.uses(sector));
}

std::string_view notice(const Store& store) {
  if (store.condition() == Condition::kNewer) return "The world needs newer firmware: not saving";
  if (store.condition() == Condition::kDamaged) return "The world in flash is damaged: not saving";
  if (store.save_state() == SaveState::kFailed) return "The flash does not keep writes: not saving";
  if (store.full()) return "The flash is full: new edits are not saved";
  return store.met_damage() ? "Part of the world in flash is damaged" : "";
}

}  // namespace engine::storage
