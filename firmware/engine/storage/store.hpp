// The world in the flash: a file that never changes, under a journal of what has been saved since.
//
// Only open(), read_now() and start_new_world() wait for the flash. The rest does a little work, or
// says that the flash is busy, so an erase never holds up a frame.
#pragma once

#include <climits>
#include <cstdint>
#include <optional>
#include <string_view>

#include "engine/storage/codec.hpp"
#include "engine/storage/file_index.hpp"
#include "engine/storage/journal.hpp"
#include "engine/storage/root_writer.hpp"

namespace engine::storage {

// The chunks stored in one column.
struct Heights {
  std::uint64_t mask = 0;  // bit n: the chunk n above the one asked about
  int lowest = INT_MAX;    // none lies outside these two
  int highest = INT_MIN;

  bool empty() const { return lowest > highest; }
};

// A read under way. Dropping it cancels the read.
class Reading {
 public:
  // A payload longer than `buffer` counts as damaged.
  Reading(const Key& key, Buffer buffer) : key_(key), buffer_(buffer) {}
  // Once it is done.
  Bytes payload() const { return buffer_.first(header_.size); }

 private:
  friend class Store;

  struct Origin {
    static constexpr std::uint32_t kInFile = UINT32_MAX;
    std::uint32_t generation, sequence, offset;

    friend bool operator==(const Origin&, const Origin&) = default;
  };

  Key key_;
  Buffer buffer_;
  RecordHeader header_;
  std::optional<Origin> origin_;  // where the record was when the read began
  std::uint32_t done_ = 0;
  std::uint32_t crc_ = 0;
};

enum class SaveState : std::uint8_t {
  kSaved,   // all that was committed is in the flash
  kSaving,  // the last commit is not there yet
  kFull,    // a commit was refused, and none with a chunk has been taken since
  kFailed,  // the flash does not keep what is written to it
};

// Another machine's records. Each call answers at once, if only with "not yet".
class Source {
 public:
  virtual std::optional<Heights> heights(const Key& chunk) = 0;
  // When it is done, `payload` has shrunk to the bytes that it filled.
  virtual Progress read(const Key& key, Buffer& payload) = 0;
  // For a caller that does nothing else until it has its answer.
  virtual void wait() = 0;

 protected:
  ~Source() = default;
};

// A machine with little RAM may take less.
struct StoreSizes {
  std::uint32_t most_keys = 16384;  // different records in the journal
  std::uint32_t batch_bytes = Batch::kUsualBytes;
  std::uint32_t index_pages = 127;  // that are cached
};

class Store {
 public:
  static constexpr std::size_t arena_bytes(const StoreSizes& sizes = {}) {
    return FileIndex::arena_bytes(sizes.index_pages) + Batch::arena_bytes(sizes.batch_bytes) +
           Journal::arena_bytes(sizes.most_keys);
  }
  // Empty and read-only until it is opened.
  Store(Flash& flash, Arena& arena, const StoreSizes& sizes = {});
  Store(const Store&) = delete;
  Store& operator=(const Store&) = delete;

  // Writes nothing. Unless the result is kSound, the store is empty and read-only.
  Condition open();
  // Until the next open(), it has those records in place of the flash's, and is read-only.
  void open(Source& source);
  bool is_elsewhere() const { return elsewhere_ != nullptr; }
  // For a caller that does nothing else until it has an answer.
  void wait() {
    if (is_elsewhere()) elsewhere_->wait();
  }
  Condition condition() const { return condition_; }
  // Whether something in a world that did open has been found unreadable.
  bool met_damage() const { return met_damage_ || index_.damaged() || journal_.damaged(); }
  // Replaces whatever the flash holds with a world of no records. False if the flash refuses.
  bool start_new_world();
  // The same for a flash that has no world, but done by step(). It is kSaving meanwhile.
  void begin_first_world();

  // Reading. It sees whatever is staged, too, but what is promised only once it is saved.

  // Each has no answer while it needs a page of the index and the flash is busy. Ask again later.
  std::optional<bool> contains(const Key& key);
  std::optional<Heights> heights(const Key& chunk);
  // Reads up to 512 bytes more. A record that is replaced meanwhile is read afresh.
  Progress read(Reading& reading);
  // Empty if the record is absent or damaged.
  Bytes read_now(const Key& key, Buffer buffer);

  // Writing: stage some records, commit them, and call step(). A power cut keeps all or none.

  bool can_stage() const;
  // Copies the payload; an empty one removes the key. False unless can_stage(), or if the Batch
  // has no room: then commit what is staged and try again.
  bool stage(const Key& key, Bytes payload);
  // For a payload that there is no room to copy. After the commit, call lend() with the same bytes
  // whenever owed() names the key. They must last until the next loan, or the end of the save.
  bool promise(const Key& key, Bytes payload);
  std::optional<Key> owed() const;
  void lend(const Key& key, Bytes payload) { batch_.lend(key, payload); }
  void unstage_all();
  // False if the flash is full. What was staged is then dropped, and nothing saved is.
  bool commit();
  // Does a little of the saving. False if there is none to do, or the flash is busy.
  bool step();
  SaveState save_state() const;
  // As kFull, but also while a smaller commit is being saved.
  bool full() const { return full_; }
  // How many commits have reached the flash since it was opened.
  std::uint32_t saves() const { return saves_; }

  // Copying.

  // Whether a copy of the world needs that sector of the flash.
  bool uses(std::uint32_t sector) const;
  const Layout& layout() const { return layout_; }
  const Journal& journal() const { return journal_; }

 private:
  friend class Installer;

  const Batch::Record* staged(const Key& key) const;
  bool may_stage(const Key& key, Bytes payload) const;
  void close();
  bool step_first_world();
  Progress read_stored(Reading& reading, const Reading::Origin& origin, auto&& is_at_hand,
                       auto&& read_at);

  Flash& flash_;
  Source* elsewhere_ = nullptr;
  Layout layout_;
  FileIndex index_;
  Journal journal_;
  Batch batch_;
  std::optional<RootWriter> first_root_;
  Condition condition_ = Condition::kNoWorld;
  std::uint32_t saves_ = 0;
  bool full_ = false;
  bool refused_world_ = false;
  bool met_damage_ = false;
  bool installing_ = false;
};

// What the player must be told about the world and its saving. Empty if all is well.
std::string_view notice(const Store& store);

}  // namespace engine::storage
