// Counts the solid cells of a stream of "chunks", and finds a camera that shows them.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <utility>

#include "host/volume/volume.hpp"

namespace volume {

// It covers the first dimension. A cell is solid if it holds anything, even water or a flower.
class Census {
 public:
  void add(const Volume& part);

  std::uint64_t solid_voxels() const { return solid_voxels_; }
  std::uint64_t custom_blocks() const { return custom_blocks_; }
  const Box& bounds() const { return bounds_; }
  // The mean cell, counted from the bounds' lowest corner.
  Real3 centroid() const;

  // A camera above and outside that has all of them in view, and as many as can be at full detail;
  // or, if the fog would hide some, those round `focus`, which is the centroid unless given.
  engine::storage::Place camera(std::optional<Int3> focus) const;

 private:
  void add(const Key& key, const Region& region);

  std::uint64_t solid_voxels_ = 0;
  std::uint64_t custom_blocks_ = 0;
  Box bounds_;
  Vector<__int128> sum_;
  std::map<std::pair<int, int>, Box> columns_;  // the bounds within each part's footprint
};

}  // namespace volume
