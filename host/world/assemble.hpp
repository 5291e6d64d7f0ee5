// Lays out the parts of a world file.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>

#include "host/world/reader.hpp"

namespace host::world {

// The structure at the start of `bytes`, with zeros for any of it that lies past their end.
template <typename T>
T structure_at(Bytes bytes) {
  T value{};
  const engine::storage::Buffer to = engine::storage::buffer_of(value);
  std::ranges::fill(to, 0);
  std::ranges::copy(bytes.first(std::min(bytes.size(), to.size())), to.begin());
  return value;
}

void append(Image& image, Bytes bytes);
// With its header.
void append(Image& image, const Record& record);

// `length` as a file's header holds it. Throws if the world called `name` would be too long.
std::uint32_t checked_length(std::uint64_t length, const std::string& name);

// The pages for these entries, which are in order, in a file where they begin at `start`.
Image build_index(std::vector<engine::storage::IndexEntry> entries, std::uint32_t start);
engine::storage::FileHeader compact_header(std::uint32_t records, std::uint32_t index_start,
                                           std::uint32_t length);

// A whole compact file. The records are in the order of their keys, and none is empty.
Image assemble(std::span<const Record> records, const std::string& name);

// Puts the records in the order of their keys, and keeps the last of each key unless it is empty.
void keep_latest(std::vector<Record>& records);

}  // namespace host::world
