// The window's cells as bouncing light meets them. Solid cubes reflect it, custom blocks stop it,
// and water and glass let it through.
//
// Places count from a corner near the eye that lies on the grid of every ring.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "engine/light/bounce/children.hpp"
#include "engine/light/light_map.hpp"

namespace engine::light {

inline constexpr int kPointBits = 8;  // a point is in 256ths of a block
inline constexpr int kShortOfAFace = 1 << (kPointBits - 1);

// A cell, a chunk or a brick's first cell, in the units of its ring.
struct Spot {
  int ring;
  Triple at;

  static constexpr Spot holding(const Triple& point, int ring) {
    const int shift = kPointBits + ring;
    return {ring, {point[0] >> shift, point[1] >> shift, point[2] >> shift}};
  }
  constexpr Spot chunk() const {
    return {ring, {at[0] >> kChunkBits, at[1] >> kChunkBits, at[2] >> kChunkBits}};
  }
  // These two are of a chunk.
  constexpr unsigned slot() const { return Window::slot_of({ring & 3, {at[0], at[1], at[2]}}); }
  constexpr Spot brick(unsigned number) const {
    const Triple place = place_of(number);
    return {ring,
            {16 * at[0] + 4 * place[0], 16 * at[1] + 4 * place[1], 16 * at[2] + 4 * place[2]}};
  }
  // Of a brick.
  constexpr Spot cell(unsigned child) const {
    const Triple place = place_of(child);
    return {ring, {at[0] + place[0], at[1] + place[1], at[2] + place[2]}};
  }
  // Of a cell, as a point.
  constexpr Triple middle() const {
    const int half = 1 << (kPointBits + ring - 1);
    return {(2 * at[0] + 1) * half, (2 * at[1] + 1) * half, (2 * at[2] + 1) * half};
  }
  constexpr Spot beside(unsigned face, int steps = 1) const {
    return {ring, stepped(at, face, steps)};
  }
};

// A direction. A ray's length counts along the axis on which it moves most.
struct Heading {
  static constexpr int kWhole = 4096;

  std::array<std::int16_t, 3> along;
  std::array<std::uint16_t, 3> inverse;  // of each one's size, in 256ths

  static Heading of(const Triple& offset);
  constexpr Triple beyond(Triple point, int length) const {
    for (unsigned axis = 0; axis < 3; ++axis) point[axis] += length * along[axis] / kWhole;
    return point;
  }
};

class Surroundings {
 public:
  static constexpr int kFarthestRay = 240;  // in blocks

  static constexpr std::uint16_t kNoSlot = UINT16_MAX;

  struct Landing {
    enum class On : std::uint8_t { kFace, kNothing } on;
    std::uint8_t normal;
    std::uint16_t slot;  // of `front`; none if the ray began in a block
    int length;
    Spot front;  // the last cell that the ray crossed
  };
  struct Nodes {
    const Node *chunk = nullptr, *bricks = nullptr;
  };

  Surroundings(const LightMap& map, const Window& window) : map_(map), window_(window) {}

  // Rings finer than the first are not drawn, and rays pass them by.
  void look_from(const Int3& eye, int first_ring);
  int first_ring() const { return first_ring_; }
  // In blocks, from the eye to the nearest point of a cube of 2^`bits` blocks.
  unsigned distance_to(const Triple& cube, int bits) const;

  // Null unless the chunk is present.
  const Entry* find(const Spot& chunk) const {
    const Triple& eye = eye_chunks_[chunk.ring];
    const auto [x, y, z] = chunk.at;
    const auto gap = [](int along, int from) { return static_cast<unsigned>(along - from + 16); };
    if ((gap(x, eye[0]) | gap(y, eye[1]) | gap(z, eye[2])) >= 32) return nullptr;
    return map_.find(Place::of(chunk.ring, {x, y, z}));
  }
  Spot chunk_of(const Entry& entry) const;
  // Whether the chunk is present, in a ring that is drawn, and not hidden by finer ones.
  bool is_drawn(const Spot& chunk) const;

  // Null unless it is present.
  Nodes nodes_of(const Spot& chunk) const;
  // These two need the cell's chunk to be present.
  Block block_at(const Spot& cell) const;
  CellLight light_at(const Spot& cell) const;
  const BlockType& type_of(Block block) const { return (*window_.types_)[block]; }

  // From a point, for at most `length`, which is in the same units.
  Landing trace(const Triple& from, const Heading& heading, int length) const;
  // Whether a ray that has met nothing in this length has come out under the open sky.
  bool is_outdoors(const Triple& from, const Heading& heading, int length) const;
  bool sees(const Triple& from, const Triple& to) const;

 private:
  // The finest that is drawn and has the point, or else kStoredRings.
  int ring_at(const Triple& point) const;

  const LightMap& map_;
  const Window& window_;
  int first_ring_ = 0;
  Triple eye_{};
  std::array<Triple, kStoredRings> eye_chunks_{};
};

}  // namespace engine::light
