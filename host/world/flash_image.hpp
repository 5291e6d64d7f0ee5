// Between a world's file and the flash from engine::storage::kWorldOffset on.
#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <vector>

#include "engine/storage/store.hpp"
#include "host/world/reader.hpp"

namespace host::world {

// The longest file that a chip of this size holds.
std::uint32_t largest_file_on(std::uint64_t chip_bytes);

// What to write at kWorldOffset, on a chip of any size that has room for `file`, which is compact.
// The rest of the chip need not be erased, provided that `stamp` has not been used on it before.
Image flash_image(Bytes file, std::uint32_t stamp);
std::uint32_t fresh_stamp();

// The journal's live records from `from` on, removals included. Their bytes are added to
// `payloads`. The first leaves out what is damaged, and the second throws.
std::vector<Record> read_journal(engine::storage::Store& store, engine::storage::Position from,
                                 std::deque<Image>& payloads);
std::vector<Record> journal_records(engine::storage::Store& store, engine::storage::Position from,
                                    std::deque<Image>& payloads, const std::string& name);

// Whether a file of this `length` has a tail that a board has begun, and the saves there. The
// second throws if they are damaged or newer.
bool has_tail(Bytes file, std::uint32_t length);
std::vector<Record> saves_in_tail(Bytes file, std::uint32_t length, std::deque<Image>& payloads,
                                  const std::string& name);

// The world in a copy of the flash from kWorldOffset to its end, with all that its journal adds.
// Only the sectors that Store::uses() matter. Throws if there is none, or it is damaged or newer.
Reader world_in_flash(Bytes flash, const std::string& name);

}  // namespace host::world
