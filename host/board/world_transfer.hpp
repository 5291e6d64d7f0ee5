// Worlds to and from a board's flash.
#pragma once

#include "host/board/rom.hpp"
#include "host/world/reader.hpp"

namespace host::board {

// Throws, with both sizes, unless a chip of `chip_bytes` has room for the compact `file`.
void require_room(const std::string& name, Bytes file, std::uint32_t chip_bytes);

// The board's world stays until the new one is whole. If there is no room for both, this throws
// before it has written anything, unless it may `force` the old one out first.
void push_world(Rom& rom, const std::string& name, Bytes file, bool force, bool show_progress);

// With every edit that the board has saved.
world::Reader pull_world(Rom& rom, bool show_progress);

}  // namespace host::board
