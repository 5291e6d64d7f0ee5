// A region file: 32 x 32 of Minecraft's chunks.
#pragma once

#include <optional>

#include "host/volume/formats/minecraft/block_states.hpp"
#include "host/volume/formats/minecraft/compression.hpp"
#include "host/volume/registry.hpp"

namespace volume::minecraft {

inline constexpr int kRegionSide = 32;

// The first chunk of the region called r.X.Z.mca or .mcr; its y is 0.
std::optional<Int3> corner_named(std::string_view name);

class RegionReader {
 public:
  explicit RegionReader(Job& job);

  // Whether the option `area` wants any of the square of chunks from `corner`.
  bool wants(Int3 corner, int side) const;
  // Sends the file in parts. The job's progress goes from `done` to `done + share`.
  void read(const File& file, double done, double share, const Sink& sink);
  // Turns the counts into warnings.
  void finish();

 private:
  // Missing if it is in a file of its own that is not there.
  Tag open_chunk(const File& file, int slot, std::optional<Int3> at);
  Int3 find_corner(const File& file);
  void read_slot(const File& file, int slot, Int3 at, Volume& part);

  Job& job_;
  BlockStates states_;
  Unpacker unpacker_{limit::kUnpackedChunk};
  // In the chunks of this region so far, which may all be the same few sectors.
  std::uint64_t unpacked_bytes_ = 0, tags_ = 0;
  std::shared_ptr<const File> external_;  // which the last chunk opened may refer to
};

}  // namespace volume::minecraft
