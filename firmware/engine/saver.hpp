// Hands the edited chunks and the player's place to the store, as they all were at one moment.
#pragma once

#include <cstdint>
#include <optional>

#include "engine/catalogue.hpp"
#include "engine/editor.hpp"

namespace engine {

class Saver {
 public:
  Saver(storage::Store& store, const Catalogue& catalogue, OpenChunks& chunks, const Editor& editor)
      : store_(store), catalogue_(catalogue), chunks_(chunks), editor_(editor) {}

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
  bool has_news() const;
  void begin();
  void stage_next();
  bool stage_player();
  void commit(bool last);
  void give_up();

  storage::Store& store_;
  const Catalogue& catalogue_;
  OpenChunks& chunks_;
  const Editor& editor_;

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
