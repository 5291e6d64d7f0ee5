// The open chunks as they were when a save began, while they go on changing. It notes what each
// change replaces, so that nothing has to stand still for the save, nor be copied all at once.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "engine/content/contents.hpp"
#include "engine/world/open_chunks.hpp"

namespace engine {

class Moment {
  struct Undo {
    std::optional<std::uint16_t> earlier;  // of the same chunk
    std::uint16_t cell;
    std::uint8_t part;
    bool had_custom;
    Block value;  // a cube, or a plane's value
    Custom custom;
  };

 public:
  static constexpr std::size_t arena_bytes(std::uint16_t changes) { return changes * sizeof(Undo); }
  // It has room for so many changes in one save.
  Moment(Arena& arena, std::uint16_t changes) : undos_(arena.take<Undo>(changes)) {}

  // What is unsaved in these chunks becomes part of the save, and is kept as it now is.
  void begin(std::span<OpenChunk> chunks);
  // The save has all that it needs of the chunks. If it has `failed`, they are unsaved again.
  void end(std::span<OpenChunk> chunks, bool failed);

  bool has_room_for(std::size_t changes) const { return used_ + changes <= undos_.size(); }
  // Before each change. A plane's value is given as a cube.
  void note(OpenChunk& chunk, unsigned part, unsigned cell, const Contents& old) {
    if ((chunk.in_save >> part & 1) == 0) return;
    undos_[used_] = {chunk.newest_undo,
                     static_cast<std::uint16_t>(cell),
                     static_cast<std::uint8_t>(part),
                     old.custom.has_value(),
                     old.cube,
                     old.custom.value_or(Custom{})};
    chunk.newest_undo = used_++;
  }
  // A part as it was. A plane's values come out as cubes.
  void recall(const OpenChunk& chunk, unsigned part, ChunkData& out) const;

 private:
  std::span<Undo> undos_;
  std::uint16_t used_ = 0;
};

}  // namespace engine
