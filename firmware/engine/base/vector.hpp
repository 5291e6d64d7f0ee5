// Three of a kind, along x, y and z. The world is right-handed and y is up.
#pragma once

#include <climits>

namespace engine {

static_assert(INT_MAX == 0x7FFF'FFFF, "the same bits everywhere need a 32-bit int");

template <typename T>
struct Vector {
  T x{};
  T y{};
  T z{};

  friend constexpr bool operator==(const Vector&, const Vector&) = default;
};

using Int3 = Vector<int>;

// The world reaches this many blocks from the origin along each axis.
inline constexpr int kWorldReach = 1 << 30;

}  // namespace engine
