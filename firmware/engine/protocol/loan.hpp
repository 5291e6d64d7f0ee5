// The game's requests for the blocks of a world that the host has lent it.
//
// They travel as those of engine/wire/service.hpp do, but the other way. `address` is the block,
// and `length` is the number of the loan. The blocks are a compact file's, and then its blank
// tail's.
#pragma once

#include <algorithm>

#include "engine/storage/disk.hpp"
#include "engine/storage/flash.hpp"
#include "engine/wire/service.hpp"

namespace engine::loan {

inline constexpr service::Operation kRead{0xA0}, kWrite{0xA1};

// A block travels without the erased bytes at its end.
inline storage::Bytes shortened(const storage::Disk::Block& block) {
  storage::Bytes bytes = block;
  while (!bytes.empty() && bytes.back() == storage::Flash::kErased)
    bytes = bytes.first(bytes.size() - 1);
  return bytes;
}

inline void restore(storage::Bytes bytes, storage::Disk::Block& block) {
  block.fill(storage::Flash::kErased);
  std::copy_n(bytes.begin(), std::min(bytes.size(), block.size()), block.begin());
}

}  // namespace engine::loan
