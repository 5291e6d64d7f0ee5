// Makes a world on a card ready to be played in place.
#pragma once

#include "engine/card/file_map.hpp"
#include "engine/storage/format.hpp"

namespace engine::card {

// Gives its header and its map, once it has room for a tail. If it had none, it is lengthened, in
// such a way that the file system is clean after every write: docs/design/card.md. The volume notes
// any trouble.
storage::FileHeader prepare_world(Volume& volume, File& file, FileMap& map);

}  // namespace engine::card
