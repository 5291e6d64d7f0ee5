// Keeps a guest's replica up to date with what the owner says of the chunks. It never waits for the
// owner, since an answer could only come behind the message that was waiting for it.
#pragma once

#include <optional>

#include "engine/play/play.hpp"
#include "engine/share/mirror.hpp"

namespace engine::share {

class Upkeep {
 public:
  Upkeep(Play& play, Replica& replica, Mirror& mirror)
      : play_(play), replica_(replica), mirror_(mirror) {}

  void restart();
  // At each tick of the clock: asks for what is out of date, and for what the player is coming to.
  void look_ahead(unsigned now);
  // Too much is out of date to keep a list of.
  bool has_lost_track() const { return has_lost_track_; }

  // Shows a plain edit before the owner has made it. Until that is `done`, older news of its cell
  // is left out. False if the window must catch up first.
  bool foresee(const engine::Changed& edit, std::uint32_t number);
  void note_done(std::uint32_t done);

  // Each returns false if it must be called again, after the world has had some steps.
  bool take(const Cells& cells, Bytes tail);
  bool take(const Changed& changed, Bytes tail);
  bool take(const RecordPart& part, Bytes tail);
  bool take(const StoredColumn& column, Bytes tail);
  bool take(const Unsaved& unsaved, Bytes tail);
  bool take(const Listed& listed, Bytes tail);

  static constexpr std::uint16_t kMostForeseen = 32;

 private:
  struct Foreseen {
    Int3 cell;
    std::uint32_t number;  // of its deed
  };

  void note_stale(const ChunkAddress& chunk);
  void sound(const Int3& cell, const Contents& before, const Contents& after);

  Play& play_;
  Replica& replica_;
  Mirror& mirror_;
  List<Foreseen, kMostForeseen> foreseen_;
  List<ChunkAddress, 256> stale_;  // that the window or the open chunks have an old copy of
  bool is_renewing_ = false;       // the chunk of the record that has just arrived
  bool has_lost_track_ = false;
};

}  // namespace engine::share
