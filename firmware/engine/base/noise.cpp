// A point is skewed onto the grid in 64 bits, which splits it exactly into a grid cell and a
// fraction. All that follows works on the fraction alone, so distance from the origin costs no
// precision.
#include "engine/base/noise.hpp"

#include <array>

namespace engine {
namespace {

constexpr int kOne = kNoiseOne;
constexpr int kHalfSquared = kOne * kOne / 2;

struct GridCoordinate {
  std::uint32_t cell;
  int fraction;  // in 1 / kOne

  // `offset` moves the grid, so that no seed has a corner at the origin.
  GridCoordinate(std::int64_t skewed, std::uint32_t offset)
      : cell(static_cast<std::uint32_t>((skewed + offset) >> 32)),
        fraction(
            static_cast<int>(static_cast<std::uint32_t>(skewed + offset) >> (32 - kNoiseBits))) {}
};

constexpr unsigned pick_of_16(std::uint32_t corner) {
  return (corner ^ corner >> 15) * 0x2C1B'3C6DU >> 28;
}

// (1/2 - distance^2)^4, with 1/16 as 2^16.
constexpr int falloff(int room) {
  const int once = room >> 12;
  const int twice = once * once >> 15;
  return twice * twice >> 14;
}

// Directions of length 127, spread evenly round a circle and none along an axis.
constexpr std::array<std::array<std::int8_t, 2>, 16> kGradients2{{{125, 25},
                                                                  {106, 71},
                                                                  {71, 106},
                                                                  {25, 125},
                                                                  {-25, 125},
                                                                  {-71, 106},
                                                                  {-106, 71},
                                                                  {-125, 25},
                                                                  {-125, -25},
                                                                  {-106, -71},
                                                                  {-71, -106},
                                                                  {-25, -125},
                                                                  {25, -125},
                                                                  {71, -106},
                                                                  {106, -71},
                                                                  {125, -25}}};

// Towards a cube's twelve edges and four of its corners, padded for a cheap index.
constexpr std::array<std::array<std::int8_t, 4>, 16> kGradients3{{{90, 90, 0},
                                                                  {-90, 90, 0},
                                                                  {90, -90, 0},
                                                                  {-90, -90, 0},
                                                                  {90, 0, 90},
                                                                  {-90, 0, 90},
                                                                  {90, 0, -90},
                                                                  {-90, 0, -90},
                                                                  {0, 90, 90},
                                                                  {0, -90, 90},
                                                                  {0, 90, -90},
                                                                  {0, -90, -90},
                                                                  {73, 73, 73},
                                                                  {73, -73, -73},
                                                                  {-73, 73, -73},
                                                                  {-73, -73, 73}}};

[[gnu::always_inline]] inline int contribution(std::uint32_t corner, int x, int z) {
  const int room = kHalfSquared - x * x - z * z;
  if (room <= 0) return 0;
  const auto& gradient = kGradients2[pick_of_16(corner)];
  return falloff(room) * ((gradient[0] * x + gradient[1] * z) >> 7);
}

[[gnu::always_inline]] inline int contribution(std::uint32_t corner, int x, int y, int z) {
  const int room = kHalfSquared - x * x - y * y - z * z;
  if (room <= 0) return 0;
  const auto& gradient = kGradients3[pick_of_16(corner)];
  return falloff(room) * ((gradient[0] * x + gradient[1] * y + gradient[2] * z) >> 7);
}

}  // namespace

[[gnu::section(".text.land")]] int Noise2::at(int x, int z) const {
  constexpr int kUnskew = 3462;  // kOne * (3 - sqrt(3)) / 6
  const int along = frequency_ + skew_;
  const GridCoordinate u(std::int64_t{x} * along + std::int64_t{z} * skew_, seed_);
  const GridCoordinate v(std::int64_t{x} * skew_ + std::int64_t{z} * along, seed_ << 16);
  const int unskew = (u.fraction + v.fraction) * kUnskew >> kNoiseBits;
  const int dx = u.fraction - unskew, dz = v.fraction - unskew;

  const std::uint32_t corner = seed_ + u.cell * kHashStrideX + v.cell * kHashStrideZ;
  int sum = contribution(corner, dx, dz);
  sum += dx > dz ? contribution(corner + kHashStrideX, dx + kUnskew - kOne, dz + kUnskew)
                 : contribution(corner + kHashStrideZ, dx + kUnskew, dz + kUnskew - kOne);
  sum += contribution(corner + kHashStrideX + kHashStrideZ, dx + 2 * kUnskew - kOne,
                      dz + 2 * kUnskew - kOne);
  return (sum >> 8) * 100 >> 12;  // the sum peaks near 1/100
}

[[gnu::section(".text.caves")]] int Noise3::at(int x, int y, int z) const {
  constexpr int kUnskew = kOne / 6;
  const std::int64_t x_third = std::int64_t{x} * third_, z_third = std::int64_t{z} * third_;
  const std::int64_t y_third = std::int64_t{y} * vertical_third_;
  const std::int64_t skew = x_third + y_third + z_third;
  const GridCoordinate u(3 * x_third + skew, seed_), v(3 * y_third + skew, seed_ << 11),
      w(3 * z_third + skew, seed_ << 22);
  const int unskew = (u.fraction + v.fraction + w.fraction) * kUnskew >> kNoiseBits;
  int dx = u.fraction - unskew, dy = v.fraction - unskew, dz = w.fraction - unskew;

  // The path across the cell takes the axes in falling order of their fractions.
  const int x_rank = (dx < dy ? 1 : 0) + (dx < dz ? 1 : 0);
  const int y_rank = (dy <= dx ? 1 : 0) + (dy < dz ? 1 : 0);
  std::uint32_t corner =
      seed_ + u.cell * kHashStrideX + v.cell * kHashStrideY + w.cell * kHashStrideZ;
  int sum = contribution(corner, dx, dy, dz);
#pragma GCC unroll 3
  for (int rank = 0; rank < 3; ++rank) {
    if (rank == x_rank) {
      corner += kHashStrideX;
      dx -= kOne;
    } else if (rank == y_rank) {
      corner += kHashStrideY;
      dy -= kOne;
    } else {
      corner += kHashStrideZ;
      dz -= kOne;
    }
    dx += kUnskew;
    dy += kUnskew;
    dz += kUnskew;
    sum += contribution(corner, dx, dy, dz);
  }
  return (sum >> 8) * 108 >> 12;
}

Fractal3::Fractal3(std::uint32_t seed, unsigned size, unsigned vertical_size, int octaves)
    : count_(octaves) {
  for (int octave = 0; octave < octaves; ++octave, seed = scramble(seed)) {
    octaves_[octave] = {seed, size >> octave, vertical_size >> octave};
  }
}

}  // namespace engine
