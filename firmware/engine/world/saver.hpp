// Hands the store the changed chunks, the game's state and the player's place, as they all were at
// one moment and in one transaction. New types and designs go before it.
#pragma once

#include <cstdint>
#include <optional>

#include "engine/world/catalogue.hpp"
#include "engine/world/editor.hpp"
#include "engine/world/part_encoder.hpp"

namespace engine {

// The game's own state. It is saved with the chunks, so that a block is never in both or neither.
class GameState {
 public:
  static constexpr std::size_t kMostBytes = 40 * 1024;  // of write()

  // Key::game(0) and Key::simulation(). Each returns the part of `out` that it filled, and the
  // second may fill none.
  virtual storage::Bytes write(storage::Buffer out) = 0;
  virtual storage::Bytes write_simulation(storage::Buffer out) = 0;
  // 0 in a world that has just been opened. Another number asks for a save, though nothing is
  // edited.
  virtual std::uint32_t revision() const = 0;

  // The same for Key::creatures(), which need not be saved with the chunks.
  static constexpr std::size_t kMostCreatureBytes = 7 * 1024;
  virtual storage::Bytes write_creatures(storage::Buffer out) = 0;
  virtual std::uint32_t creatures_revision() const = 0;

 protected:
  ~GameState() = default;
};

class Saver {
 public:
  // A transaction has room for this many chunks and pages beside its other records.
  static constexpr int kMostParts = storage::Batch::kMostRecords - 6;
  // The store's batch must have room to copy those.
  static constexpr std::uint32_t kLeastBatchBytes =
      GameState::kMostBytes + GameState::kMostCreatureBytes + storage::kLargestPayload + 1024;

  // A save with an edit in it has the world's own changes too, whichever was asked for.
  enum class Scope : std::uint8_t { kPlayersWork, kEverything };

  Saver(storage::Store& store, const Catalogue& catalogue, OpenChunks& chunks, Moment& moment,
        Coarsener& coarsener, const Editor& editor)
      : store_(store),
        catalogue_(catalogue),
        chunks_(chunks),
        moment_(moment),
        editor_(editor),
        encoder_(moment, coarsener, payload_) {}

  // When it is not busy, and the catalogue has just been read. A new world's settings are not yet
  // in the store.
  void restart(bool new_world);
  void keep(GameState& state) { state_ = &state; }
  // Waits for the flash. What the game wrote last, which is good until the next step or recall.
  storage::Bytes recall(const storage::Key& key) { return store_.read_now(key, payload_); }

  // Room that it needs only while it is busy.
  storage::Buffer scratch() { return payload_; }

  void request(Scope scope);
  // Returns false if it has nothing to do, or must wait for the store or for a step that
  // `may_be_long`, which takes some milliseconds.
  bool step(bool may_be_long);
  // After the store's step.
  void watch_store();

  // Whether it still reads the chunks. Their cells may change meanwhile, but not by coarsening.
  bool needs_chunks() const { return stage_ == Stage::kStaging || stage_ == Stage::kLending; }
  // Whether a save that has the chunks in it is under way.
  bool is_saving_chunks() const {
    return stage_ != Stage::kIdle && saving_.has_chunks_beyond(saved_);
  }
  // From request() until all is in the flash, or has been refused.
  bool busy() const { return requested_ || stage_ != Stage::kIdle; }
  // Whether the last attempt came to nothing. The changes are still in RAM.
  bool refused() const { return refused_; }
  storage::SaveState state() const;
  // What Editor::edits() was when the last save that has reached the flash began.
  std::uint32_t edits_saved() const { return saved_.edits; }
  bool has_saved_every_change() const {
    return saved_.edits == editor_.edits() && saved_.own_changes == editor_.own_changes();
  }
  // What the saves with nothing of the player's making in them have taken of the journal,
  // compaction included. It wraps.
  std::uint32_t bytes_unprompted() const { return bytes_unprompted_; }

 private:
  enum class Stage : std::uint8_t {
    kIdle,
    kFounding,  // the store is starting a world in a blank flash
    kStaging,
    kLending,  // the store is writing, and some parts were only promised to it
    kWriting,  // the store has copies of all that it is writing
  };

  // What the flash holds, or is going to.
  struct Progress {
    bool settings = false;
    int types = 0;  // one more than the last, as is the next
    int designs = 0;
    unsigned coats = 0;
    unsigned breeds = 0;
    std::uint16_t creature_density = 0;
    std::uint32_t creatures = 0;  // their revision
    std::uint32_t edits = 0;
    std::uint32_t revision = 0;
    std::uint32_t own_changes = 0;
    std::optional<storage::Place> player;
    Preferences preferences;

    bool has_catalogue_of(const Progress& other) const {
      return types == other.types && designs == other.designs && coats == other.coats &&
             breeds == other.breeds;
    }
    bool has_players_work_beyond(const Progress& other) const {
      return edits != other.edits || revision != other.revision;
    }
    bool has_chunks_beyond(const Progress& other) const {
      return has_players_work_beyond(other) || own_changes != other.own_changes;
    }
    friend bool operator==(const Progress&, const Progress&) = default;
  };

  Progress wanted(Scope scope) const;
  bool has_news(Scope scope) const;
  void begin(Scope scope);
  void stage_catalogue(const Progress& wanted);
  void stage_state(const Progress& wanted);
  bool step_staging(bool may_be_long);
  bool start_next_part();
  bool step_lending();
  void commit();
  void let_chunks_go(bool failed);
  void give_up();

  storage::Store& store_;
  const Catalogue& catalogue_;
  OpenChunks& chunks_;
  Moment& moment_;
  const Editor& editor_;

  GameState* state_ = nullptr;
  Progress saved_;
  Progress saving_;
  Stage stage_ = Stage::kIdle;
  std::optional<Scope> requested_;
  bool refused_ = false;
  bool promised_ = false;  // a part of this transaction was
  // The parts are taken ring by ring, since each ring's changes come from the one before.
  struct Cursor {
    int ring = 0;
    std::size_t chunk = 0;
    unsigned part = 0;
  } next_;

  storage::Position journal_head_;  // when the save was committed
  std::uint32_t bytes_unprompted_ = 0;

  storage::PayloadBuffer payload_;
  PartEncoder encoder_;
};

}  // namespace engine
