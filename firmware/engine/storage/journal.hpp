// Transactions on the log. Each is some records and then a commit, without which they do not
// count. Compaction is a transaction too: it copies the oldest live records to the head, and
// thereby frees the sectors that they were in.
#pragma once

#include <cstdint>
#include <span>

#include "engine/storage/batch.hpp"
#include "engine/storage/directory.hpp"
#include "engine/storage/journal_scan.hpp"
#include "engine/storage/log.hpp"

namespace engine::storage {

class Journal {
 public:
  enum class State : std::uint8_t { kIdle, kWriting, kFailed };

  static constexpr std::size_t arena_bytes(std::uint32_t most_keys) {
    return Directory::arena_bytes(most_keys) + Batch::kMostRecords * sizeof(Directory::Entry);
  }
  Journal(Flash& flash, const Layout& layout, Arena& arena, std::uint32_t most_keys);

  // Fills the directory from an idle flash. Writes nothing.
  void open();
  // Forgets everything, with the flash idle.
  void close();
  const Directory& directory() const { return directory_; }
  const Log& log() const { return log_; }
  // Whether something that was committed could not be read when it was opened.
  bool damaged() const { return damaged_; }
  bool uses(std::uint32_t sector) const;
  // The most bytes that live records may take up.
  std::uint32_t limit() const;

  State state() const { return state_; }
  // When idle: begins to save `batch`, which must stay as it is until the journal is idle again.
  // False if it would overfill the journal.
  bool commit(const Batch& batch);
  // Starts one erase or program at most, and waits for none. False if nothing could be done.
  bool step();
  // The record that must be lent to the batch before step() can go on, if any.
  const Batch::Record* awaited() const;
  std::uint32_t compactions() const { return compactions_; }
  bool compacting() const { return state_ == State::kWriting && moving_; }

 private:
  std::uint32_t reserve() const;
  std::uint32_t limit_beside(std::uint32_t batch_bytes) const;
  std::uint32_t oldest_sector() const;
  Position oldest_afterwards() const;
  bool short_of_room() const;
  bool wants_compaction() const;
  void plan();
  void plan_compaction();
  void write_some();
  void write_commit();
  void finish();
  void retry();

  Flash& flash_;
  const Layout& layout_;
  Log log_;
  Directory directory_;
  bool damaged_ = false;
  State state_ = State::kIdle;
  const Batch* batch_ = nullptr;
  std::uint32_t commits_ = 0;
  std::uint32_t serial_ = 0;
  std::uint32_t compactions_ = 0;

  // The transaction under way: the batch, or records that are moving to make room for it.
  std::span<Directory::Entry> records_;
  std::uint32_t record_count_ = 0;  // 0 until it is planned
  std::uint32_t records_done_ = 0;
  std::uint32_t bytes_done_ = 0;  // of the next record
  bool begun_ = false;            // that record has its place in the log
  bool moving_ = false;
  Position source_;

  // For this batch.
  std::uint32_t batch_bytes_ = 0;
  std::uint32_t moved_bytes_ = 0;
  std::uint32_t failures_ = 0;
};

}  // namespace engine::storage
