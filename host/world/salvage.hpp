// Finds what is intact in a world file that Reader refuses.
#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <vector>

#include "host/world/reader.hpp"

namespace host::world {

struct Salvage {
  // In the order of their keys: the last intact copy of each, if this release can use it. Plain
  // block types and designs stand in for lost ones, up to the last that anything else uses.
  std::vector<Record> records;
  // How much of the file's records could not be read. Only an intact header tells.
  std::optional<std::uint64_t> lost_bytes;
  std::deque<Image> payloads;  // of the records that were in a tail
};

// Safe with any bytes, which must outlive the result. It needs neither the header nor the index.
Salvage salvage(Bytes file);

}  // namespace host::world
