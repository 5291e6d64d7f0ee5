// Which of a board's edits have been copied to this computer, so that no others are written over.
#pragma once

#include <string>

#include "engine/storage/store.hpp"

namespace host::board {

// A name for exactly the edits in a sound store's journal. Empty if it has none: the player's place
// and the game's own state are no edits. Throws if the journal is damaged.
std::string name_of_edits(engine::storage::Store& store, const std::string& board);

// Notes in the user's data folder that those edits are safe in a file. A failure is only told.
void note_as_pulled(const std::string& edits);

// Throws, naming --force, if putting `world` in the store's place would lose anything that is
// nowhere else, or might.
void require_pulled(engine::storage::Store& store, const std::string& world);

}  // namespace host::board
