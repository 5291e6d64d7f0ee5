// A clip as a few boxes, for the preview of a paste.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "engine/base/list.hpp"
#include "engine/play/tools/cell_box.hpp"

namespace engine {

class Silhouette {
 public:
  // Cells of the clip, all of which count as this type.
  struct Lump {
    std::array<std::uint8_t, 3> low, high;
    Block type;

    CellBox box() const { return {{low[0], low[1], low[2]}, {high[0], high[1], high[2]}}; }
  };
  static constexpr int kMostLumps = 96;

  // Add the clip's cells, and then call merge() until it returns true. Each call is a coarser try.
  void begin(const Int3& size);
  void add(const Int3& cell, Block type) {
    samples_[ChunkData::index(cell.x >> shift_.x, cell.y >> shift_.y, cell.z >> shift_.z)] = type;
  }
  bool merge();

  // The largest first. None is longer than a moving box can be.
  std::span<const Lump> lumps() const { return lumps_.items(); }

 private:
  static constexpr int kLongestShift = 5;
  static constexpr Block kTaken = kBuilt;

  Block& sample(const Int3& at) { return samples_[ChunkData::index(at.x, at.y, at.z)]; }
  Int3 last_sample() const;
  bool make_lumps();
  Lump grow_from(const Int3& first);
  void halve();

  Int3 size_;
  Int3 shift_;  // from cells to samples
  bool keeps_types_apart_ = true;
  std::array<Block, ChunkData::kCells> samples_;
  List<Lump, kMostLumps> lumps_;
};

}  // namespace engine
