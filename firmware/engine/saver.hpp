// Hands the edited chunks, new types and designs, the game's state and the player's place to the
// store, as they all were at one moment.
#pragma once

#include <cstdint>
#include <optional>

#include "engine/catalogue.hpp"
#include "engine/editor.hpp"

namespace engine {

// The game's own state. It is saved with the chunks, so that a block is never in both or neither.
class Diary {
 public:
  // Returns the part of `out` that it filled.
  virtual storage::Bytes write(storage::Buffer out) = 0;
  // 0 in a world that has just been opened. Another number asks for a save, though nothing is
  // edited.
  virtual std::uint32_t revision() const = 0;

 protected:
  ~Diary() = default;
};

class Saver {
 public:
  Saver(storage::Store& store, const Catalogue& catalogue, OpenChunks& chunks, const Editor& editor)
      : store_(store), catalogue_(catalogue), chunks_(chunks), editor_(editor) {}

  // When it is not busy, and the catalogue has just been read. A new world's settings are not yet
  // in the store.
  void restart(bool new_world);
  void keep(Diary& diary) { diary_ = &diary; }
  // Waits for the flash. What the diary wrote last, which is good until the next step.
  storage::Bytes recall() { return store_.read_now(storage::Key::game(0), payload_); }

  void request() { requested_ = requested_ || has_news(); }
  // Encodes one chunk, which takes some milliseconds, or commits. Returns false if it has nothing
  // to do, or must wait for the store. The editor must have finished coarsening.
  bool step();
  // After the store's step.
  void watch_store();

  // Nothing may be edited meanwhile.
  bool staging() const { return staging_; }
  // From request() until all is in the flash, or has been refused.
  bool busy() const { return requested_ || awaited_.has_value(); }
  // Whether the last attempt came to nothing. The edits are still in RAM.
  bool refused() const { return refused_; }
  storage::SaveState state() const;
  // What Editor::edits() was when the last save that has reached the flash began.
  std::uint16_t edits_saved() const { return edits_saved_; }

 private:
  // How far something has got.
  struct Progress {
    int types = 0;  // one more than the last, as is the next
    int designs = 0;
    std::uint32_t revision = 0;
  };

  std::uint32_t revision() const { return diary_ != nullptr ? diary_->revision() : 0; }
  bool has_news() const;
  void begin();
  void stage_next();
  bool stage_catalogue();
  bool stage_diary();
  bool stage_player();
  void commit(bool last);
  void give_up();

  storage::Store& store_;
  const Catalogue& catalogue_;
  OpenChunks& chunks_;
  const Editor& editor_;

  Diary* diary_ = nullptr;
  Progress in_batch_;
  Progress committed_;
  bool requested_ = false;
  bool staging_ = false;
  bool refused_ = false;
  bool settings_unsaved_ = false;
  std::size_t staged_ = 0;                // the open chunks before this one have been looked at
  std::optional<std::uint16_t> awaited_;  // edits_saved(), once the store has done its part
  std::uint16_t edits_saved_ = 0;
  std::optional<storage::Place> saved_player_;
  storage::PayloadBuffer payload_;
};

}  // namespace engine
