// zlib streams, which is how a world stores attributes.
#pragma once

#include "engine/storage/key.hpp"

namespace engine {

// False unless it fills `plain` exactly.
bool inflate(storage::Bytes packed, storage::Buffer plain);

}  // namespace engine
