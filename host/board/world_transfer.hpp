// Worlds to and from a board's flash.
#pragma once

#include "host/board/rom.hpp"
#include "host/world/reader.hpp"

namespace host::board {

// Throws, with both sizes, unless a chip of `chip_bytes` has room for the compact `file`.
void require_room(const std::string& name, Bytes file, std::uint32_t chip_bytes);

// The board's world stays until the new one is whole. If it has edits that were never pulled, or
// there is no room for both, this throws before it has written anything, unless it may use `force`.
void push_world(Rom& rom, const std::string& name, Bytes file, bool force, bool show_progress);

struct PulledWorld {
  world::Reader world;  // with every edit that the board has saved
  std::string edits;    // for note_as_pulled(), once that is in a file
};
PulledWorld pull_world(Rom& rom, bool show_progress);

}  // namespace host::board
