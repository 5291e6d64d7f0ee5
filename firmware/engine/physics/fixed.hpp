// The numbers of physics. Lengths are in 1 / kUnit block and times in ticks, all in 32 bits.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>

#include "engine/base/camera.hpp"
#include "engine/base/noise.hpp"
#include "engine/content/chunk.hpp"

namespace engine {

inline constexpr int kUnit = kOneBlock;
inline constexpr int kTexel = kUnit / Design::kSide;
inline constexpr int kGravity = 30 * kUnit / (kTicksPerSecond * kTicksPerSecond);

constexpr Int3 operator+(const Int3& a, const Int3& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
constexpr Int3 operator-(const Int3& a, const Int3& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
constexpr Int3 operator*(const Int3& a, int n) { return {a.x * n, a.y * n, a.z * n}; }
constexpr Int3 operator/(const Int3& a, int n) { return {a.x / n, a.y / n, a.z / n}; }
constexpr Int3 operator>>(const Int3& a, int n) { return {a.x >> n, a.y >> n, a.z >> n}; }
constexpr Int3 operator&(const Int3& a, int n) { return {a.x & n, a.y & n, a.z & n}; }

using Axis = int Int3::*;
inline constexpr std::array<Axis, 3> kAxes{&Int3::x, &Int3::y, &Int3::z};
inline constexpr Int3 kUp{0, 1, 0};

// The steps to a cell's neighbours. Face n is opposite to face n ^ 1.
inline constexpr std::array<Int3, 6> kFaces{
    {{0, -1, 0}, {0, 1, 0}, {-1, 0, 0}, {1, 0, 0}, {0, 0, -1}, {0, 0, 1}}};
inline constexpr unsigned kBelow = 0, kAbove = 1, kFirstSide = 2;

constexpr Int3 clamped(const Int3& v, int most) {
  return {std::clamp(v.x, -most, most), std::clamp(v.y, -most, most), std::clamp(v.z, -most, most)};
}
constexpr bool is_within(const Int3& v, int most) { return clamped(v, most) == v; }
// Good for any two cells of the world.
constexpr bool are_within(const Int3& a, const Int3& b, unsigned most) {
  const auto near = [most](unsigned p, unsigned q) { return p - q + most <= 2 * most; };
  return near(a.x, b.x) && near(a.y, b.y) && near(a.z, b.z);
}
inline int taxicab(const Int3& v) { return std::abs(v.x) + std::abs(v.y) + std::abs(v.z); }

// A point, measured from the corner of a chunk. No sum involves the chunk, so physics comes out the
// same everywhere in the world.
struct Position {
  Int3 corner;  // in blocks
  Int3 local;

  static constexpr Position middle_of(const Int3& cell) {
    return {cell & -kChunkSide, (cell & (kChunkSide - 1)) * kUnit + Int3{1, 1, 1} * (kUnit / 2)};
  }
  static constexpr Position of(const Vector<std::int64_t>& point) {
    const auto corner = [](std::int64_t at) { return static_cast<int>(at >> 16) & -kChunkSide; };
    const auto local = [](std::int64_t at) {
      return static_cast<int>(at & (kChunkSide * kUnit - 1));
    };
    return {{corner(point.x), corner(point.y), corner(point.z)},
            {local(point.x), local(point.y), local(point.z)}};
  }

  constexpr Int3 cell() const { return corner + (local >> kPositionFractionBits); }
  constexpr Vector<std::int64_t> in_world() const {
    return {corner.x * kOneBlock + local.x, corner.y * kOneBlock + local.y,
            corner.z * kOneBlock + local.z};
  }
  constexpr Position moved(const Int3& by) const { return {corner, local + by}; }
  // Measures it from the chunk that it is now in, if the world has that.
  constexpr void rebase() {
    const Int3 within = local & (kChunkSide * kUnit - 1);
    if (within == local) return;
    corner = clamped(cell() & -kChunkSide, kWorldReach);
    local = within;
  }

  bool valid() const {
    return is_within(corner, kWorldReach) && is_within(local, 2 * kChunkSide * kUnit);
  }
  void fields(auto&& visit) { visit(corner.x, corner.y, corner.z, local.x, local.y, local.z); }
};

// From `low` up to but not including `high`, measured from a Position's corner.
struct Bounds {
  Int3 low;
  Int3 high;
};

// The same throws on every run.
class Dice {
 public:
  // From -most to most.
  int roll(int most) { return static_cast<int>(scramble(++count_) % (2 * most + 1)) - most; }
  Int3 roll_axes(int most) { return {roll(most), roll(most), roll(most)}; }

 private:
  std::uint32_t count_ = 0;
};

}  // namespace engine
