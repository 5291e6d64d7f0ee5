// Hands the store the edited chunks, the game's state and the player's place, as they all were at
// one moment and in one transaction. New types and designs go before it.
#pragma once

#include <cstdint>
#include <optional>

#include "engine/world/catalogue.hpp"
#include "engine/world/editor.hpp"

namespace engine {

// The game's own state. It is saved with the chunks, so that a block is never in both or neither.
class GameState {
 public:
  // Returns the part of `out` that it filled.
  virtual storage::Bytes write(storage::Buffer out) = 0;
  // 0 in a world that has just been opened. Another number asks for a save, though nothing is
  // edited.
  virtual std::uint32_t revision() const = 0;

 protected:
  ~GameState() = default;
};

class Saver {
 public:
  // A transaction has room for this many chunks beside its other records.
  static constexpr int kMostChunks = storage::Batch::kMostRecords - 4;

  Saver(storage::Store& store, const Catalogue& catalogue, OpenChunks& chunks, const Editor& editor)
      : store_(store), catalogue_(catalogue), chunks_(chunks), editor_(editor) {}

  // When it is not busy, and the catalogue has just been read. A new world's settings are not yet
  // in the store.
  void restart(bool new_world);
  void keep(GameState& state) { state_ = &state; }
  // Waits for the flash. What the game wrote last, which is good until the next step.
  storage::Bytes recall() { return store_.read_now(storage::Key::game(0), payload_); }

  void request() { requested_ = requested_ || has_news(); }
  // Encodes one chunk, which takes some milliseconds, or commits. Returns false if it has nothing
  // to do, or must wait for the store. The editor must have finished coarsening.
  bool step();
  // After the store's step.
  void watch_store();

  // Nothing may be edited meanwhile.
  bool holds_chunks() const { return stage_ == Stage::kChunks || stage_ == Stage::kLending; }
  // From request() until all is in the flash, or has been refused.
  bool busy() const { return requested_ || stage_ != Stage::kIdle; }
  // Whether the last attempt came to nothing. The edits are still in RAM.
  bool refused() const { return refused_; }
  storage::SaveState state() const;
  // What Editor::edits() was when the last save that has reached the flash began.
  std::uint32_t edits_saved() const { return saved_.edits; }

 private:
  enum class Stage : std::uint8_t {
    kIdle,
    kChunks,   // they are being staged
    kLending,  // the store is writing, and some were only promised to it
    kWriting,  // the store has copies of all that it is writing
  };

  // What the flash holds, or is going to.
  struct Progress {
    bool settings = false;
    int types = 0;  // one more than the last, as is the next
    int designs = 0;
    std::uint32_t edits = 0;
    std::uint32_t revision = 0;
    std::optional<storage::Place> player;
    Preferences preferences;

    friend bool operator==(const Progress&, const Progress&) = default;
  };

  Progress everything() const;
  bool has_news() const;
  void begin();
  void stage_catalogue(const Progress& wanted);
  void stage_state(const Progress& wanted);
  void stage_next_chunk();
  void lend(const storage::Key& key);
  void commit();
  void let_chunks_go();
  void give_up();

  storage::Store& store_;
  const Catalogue& catalogue_;
  OpenChunks& chunks_;
  const Editor& editor_;

  GameState* state_ = nullptr;
  Progress saved_;
  Progress saving_;
  Stage stage_ = Stage::kIdle;
  bool requested_ = false;
  bool refused_ = false;
  bool promised_ = false;   // a chunk of this transaction was
  std::size_t staged_ = 0;  // the open chunks before this one have been looked at
  storage::PayloadBuffer payload_;
};

}  // namespace engine
