#include "engine/world/surface_search.hpp"

#include <algorithm>

#include "engine/content/contents.hpp"

namespace engine {
namespace {

// It looks no further than this below the highest thing in a column.
constexpr int kDeepestSearch = 2048;

}  // namespace

bool SurfaceSearch::begin(OpenChunks& chunks) {
  if (chunks.is_opening()) return false;
  const ChunkAddress column = ChunkAddress::holding({x_, 0, z_}, 0);
  const std::optional<storage::Heights> stored = chunks.stored_above(column);
  if (!stored) return false;
  int highest = stored->highest;
  for (const OpenChunk& chunk : chunks.all()) {
    const auto& [ring, at] = chunk.address;
    if (chunk.is_newer_than_store() && ring == 0 && at.x == column.at.x && at.z == column.at.z) {
      highest = std::max(highest, at.y);
    }
  }
  natural_ = chunks.probe().surface(x_, z_);
  if (highest == INT_MIN) return true;

  constexpr int kCeiling = kWorldReach / kChunkSide;
  const int built = (std::clamp(highest, -kCeiling, kCeiling) + 1) * kChunkSide;
  next_ = has_terrain_ ? std::max(*natural_, built) : built;
  lowest_ = next_ - kDeepestSearch + 1;
  return true;
}

std::optional<int> SurfaceSearch::go_on(OpenChunks& chunks, const BlockTable& types) {
  if (!natural_ && !begin(chunks)) return std::nullopt;
  for (; next_ >= lowest_; --next_) {
    const Int3 under{x_, next_ - 1, z_};
    const OpenChunk* const chunk = chunks.ask_for(ChunkAddress::holding(under, 0));
    if (chunk == nullptr) return std::nullopt;
    const auto [cube, custom] = contents_of(*chunk->data, index_in_chunk(under));
    if (cube != kAir || (custom && types.is_bulky(custom->design))) return next_;
  }
  return natural_;
}

}  // namespace engine
