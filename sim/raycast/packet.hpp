// Neighbouring rays take much the same path, so the model follows 8 of them at once, in vector
// registers. This is the arithmetic of such packets.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

// One copy of a function for each generation of x86; the loader picks the best that the host runs.
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__)
#define FOR_EACH_CPU [[gnu::target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")]]
#else
#define FOR_EACH_CPU
#endif
// Whatever those functions call must become part of them, to use the same instructions.
#define INLINED [[gnu::always_inline]] inline

namespace sim::raycast {

// One AVX2 register. A wider vector is kept in memory, and is slower.
inline constexpr unsigned kPacketWidth = 4, kPacketHeight = 2;
inline constexpr unsigned kPacketRays = kPacketWidth * kPacketHeight;

// One number for each ray; negative ones are two's complement. The alignment is stated because it
// would otherwise differ between those copies.
using Vector [[gnu::vector_size(4 * kPacketRays), gnu::aligned(4)]] = std::uint32_t;
// All ones for the rays of which something holds, and 0 for the others.
using Mask = Vector;

inline constexpr unsigned kX = 0, kY = 1, kZ = 2;

// A Vector for each axis, or for each colour channel.
struct Triple {
  Vector of[3];

  INLINED Vector& operator[](unsigned index) { return of[index]; }
  INLINED const Vector& operator[](unsigned index) const { return of[index]; }
};

static_assert(kPacketRays == 8, "any() and gathered() name each ray");

// Builds a vector in registers. Stored number by number, it would stall the load that follows.
INLINED Vector gathered(const auto& number_for) {
  return Vector{number_for(0), number_for(1), number_for(2), number_for(3),
                number_for(4), number_for(5), number_for(6), number_for(7)};
}

INLINED Vector all(std::uint32_t value) { return Vector{} + value; }
INLINED Mask all_if(bool holds) { return all(holds ? ~0U : 0U); }

// Divides signed numbers by 2^bits, rounding down.
INLINED Vector shift_down(const Vector& value, unsigned bits) {
  using Signed [[gnu::vector_size(sizeof(Vector))]] = std::int32_t;
  return __builtin_convertvector(__builtin_convertvector(value, Signed) >> bits, Vector);
}

// Masks are made by arithmetic, which vectorises at any register width. The operands are signed,
// and less than 2^31 apart.
INLINED Mask is_negative(const Vector& value) { return shift_down(value, 31); }
INLINED Mask less(const Vector& a, const Vector& b) { return is_negative(a - b); }
INLINED Mask less(const Vector& a, std::uint32_t b) { return is_negative(a - b); }
// These two are for numbers from 0 to 2^31.
INLINED Mask equal(const Vector& a, const Vector& b) { return is_negative((a ^ b) - 1); }
INLINED Mask equal(const Vector& a, std::uint32_t b) { return is_negative((a ^ b) - 1); }
INLINED Mask bit_of(const Vector& value, unsigned bit) { return is_negative(value << (31 - bit)); }

INLINED Vector select(const Mask& mask, const Vector& a, const Vector& b) {
  return (a & mask) | (b & ~mask);
}
INLINED Vector least(const Vector& a, const Vector& b) { return select(less(a, b), a, b); }
INLINED Vector most(const Vector& a, const Vector& b) { return select(less(a, b), b, a); }
INLINED Vector at_most(const Vector& value, std::uint32_t limit) {
  return least(value, all(limit));
}
INLINED Vector not_negative(const Vector& value) { return value & ~is_negative(value); }
INLINED Vector negated_if(const Mask& mask, const Vector& value) { return (value ^ mask) - mask; }

INLINED std::uint32_t sum(const Vector& value) {
  std::uint32_t total = 0;
  for (unsigned i = 0; i < kPacketRays; ++i) total += value[i];
  return total;
}
INLINED std::uint32_t count(const Mask& mask) { return -sum(mask); }
INLINED bool any(const Mask& mask) {
  using Pairs [[gnu::vector_size(sizeof(Vector))]] = std::uint64_t;
  const auto pairs = reinterpret_cast<Pairs>(mask);
  const Pairs folded = pairs | Pairs{pairs[2], pairs[3], pairs[0], pairs[1]};
  return (folded[0] | folded[1]) != 0;
}

// a * b >> shift, for operands of 18 bits, whose product is too wide for one step. `shift` >= 9.
INLINED Vector product(const Vector& a, const Vector& b, unsigned shift) {
  return (a * (b >> 9) + (a * (b & 511) >> 9)) >> (shift - 9);
}

// From `from` at weight 0 to `to` at weight 256, rounded down.
INLINED Vector blend(const Vector& from, const Vector& to, const Vector& weight) {
  return from + shift_down((to - from) * weight, 8);
}

// 16 times the base-2 logarithm, in straight lines between the powers of two. That of 0 is 0.
INLINED Vector logarithm(const Vector& value) {
  using Signed [[gnu::vector_size(sizeof(Vector))]] = std::int32_t;
  using Real [[gnu::vector_size(sizeof(Vector))]] = float;
  const Real real = __builtin_convertvector(__builtin_convertvector(value, Signed), Real);
  return not_negative((reinterpret_cast<Vector>(real) >> 19) - (127 << 4));
}

}  // namespace sim::raycast
