// Cells, boxes of them, and the regions of 16 x 16 x 16 that a volume is cut into.
#pragma once

#include <algorithm>
#include <cstdint>

#include "engine/base/vector.hpp"
#include "engine/content/chunk_data.hpp"
#include "engine/storage/key.hpp"

namespace engine {

template <typename T>
constexpr Vector<T> operator+(const Vector<T>& a, const Vector<T>& b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z};
}
template <typename T>
constexpr Vector<T> operator-(const Vector<T>& a, const Vector<T>& b) {
  return {a.x - b.x, a.y - b.y, a.z - b.z};
}
template <typename T>
constexpr Vector<T> operator*(const Vector<T>& a, T factor) {
  return {a.x * factor, a.y * factor, a.z * factor};
}

}  // namespace engine

namespace volume {

using engine::Int3;
using engine::Vector;
using engine::storage::Bytes;
using engine::storage::Key;
using Long3 = Vector<std::int64_t>;
using Real3 = Vector<double>;

template <typename To, typename From>
constexpr Vector<To> cast(const Vector<From>& a) {
  return {static_cast<To>(a.x), static_cast<To>(a.y), static_cast<To>(a.z)};
}
template <typename T>
constexpr Vector<T> least(const Vector<T>& a, const Vector<T>& b) {
  return {std::min(a.x, b.x), std::min(a.y, b.y), std::min(a.z, b.z)};
}
template <typename T>
constexpr Vector<T> greatest(const Vector<T>& a, const Vector<T>& b) {
  return {std::max(a.x, b.x), std::max(a.y, b.y), std::max(a.z, b.z)};
}
constexpr double dot(const Real3& a, const Real3& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
constexpr Real3 cross(const Real3& a, const Real3& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

// The cells from `low` up to but not including `high`.
struct Box {
  Int3 low;
  Int3 high;

  static constexpr Box of_cell(Int3 at) { return {at, at + Int3{1, 1, 1}}; }

  constexpr bool empty() const { return low.x >= high.x || low.y >= high.y || low.z >= high.z; }
  constexpr Long3 size() const {
    return empty() ? Long3{} : cast<std::int64_t>(high) - cast<std::int64_t>(low);
  }
  // Not exact, but it cannot overflow.
  constexpr double cells() const {
    const Real3 sides = cast<double>(size());
    return sides.x * sides.y * sides.z;
  }
  constexpr bool has(Int3 at) const { return !(*this & of_cell(at)).empty(); }
  // The numbers of the regions that it touches.
  constexpr Box regions() const {
    if (empty()) return {};
    return {{low.x >> 4, low.y >> 4, low.z >> 4},
            {(high.x + 15) >> 4, (high.y + 15) >> 4, (high.z + 15) >> 4}};
  }
  constexpr Box operator&(const Box& other) const {
    return {greatest(low, other.low), least(high, other.high)};
  }
  // The smallest box round both.
  constexpr Box operator|(const Box& other) const {
    if (empty() || other.empty()) return empty() ? other : *this;
    return {least(low, other.low), greatest(high, other.high)};
  }
  friend constexpr bool operator==(const Box&, const Box&) = default;

  // Along x, then z, then y.
  void for_each(auto&& visit) const {
    if (empty()) return;
    for (int y = low.y; y < high.y; ++y) {
      for (int z = low.z; z < high.z; ++z) {
        for (int x = low.x; x < high.x; ++x) visit(Int3{x, y, z});
      }
    }
  }
};

// The game can edit the block at kWorldReach itself, and then stores the whole chunk that has it.
inline constexpr int kWorldEnd = engine::kWorldReach + engine::ChunkData::kSide;
inline constexpr Box kEverywhere{{-engine::kWorldReach, -engine::kWorldReach, -engine::kWorldReach},
                                 {kWorldEnd, kWorldEnd, kWorldEnd}};

// The box of `size` cells from `low`. Refuses one that does not lie within the world.
Box box_in_world(Long3 low, Long3 size);

inline constexpr int kSide = engine::ChunkData::kSide;
inline constexpr int kCells = engine::ChunkData::kCells;
// A stream is cut into parts along the borders of the coarsest chunks: every 2^3 regions.
inline constexpr int kPartBits = 3;

constexpr Key region_of(Int3 at) { return Key::chunk({at.x >> 4, at.y >> 4, at.z >> 4}); }
constexpr int index_of(Int3 at) {
  return engine::ChunkData::index(at.x & 15, at.y & 15, at.z & 15);
}
constexpr Int3 cell_of(const Key& region, int index) {
  return region.at() * kSide + Int3{index & 15, index >> 8, index >> 4 & 15};
}
constexpr Box box_of(const Key& region) {
  return {region.at() * kSide, (region.at() + Int3{1, 1, 1}) * kSide};
}

}  // namespace volume
