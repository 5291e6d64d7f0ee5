// Neighbouring rays take much the same path, so the model follows a packet of them at once, in
// vector registers. This is the arithmetic of such packets.
//
// Whatever includes this is compiled twice on x86-64, into two namespaces: with 8 rays in a packet
// for any processor, and with 16 for those that have AVX-512.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <utility>

#ifdef __x86_64__
#include <immintrin.h>
#endif

#ifdef WIDE_PACKETS
#define PACKETS wide
// Function by function, so that nothing shared with the rest of the program uses AVX-512.
#define TARGET target("avx512f,avx512bw,avx512dq,avx512vl,popcnt,bmi,bmi2")
#define FOR_EACH_CPU __attribute__((TARGET))
#define INLINED_LAMBDA __attribute__((always_inline, TARGET))
#else
#define PACKETS narrow
// One copy of a function with AVX2 and one without; the loader picks the best that the host runs.
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__)
#define FOR_EACH_CPU [[gnu::target_clones("arch=x86-64-v3", "default")]]
#else
#define FOR_EACH_CPU
#endif
#define INLINED_LAMBDA __attribute__((always_inline))
#endif
// Whatever those functions call must become part of them, to use the same instructions.
#define INLINED INLINED_LAMBDA inline

namespace sim::raycast::inline PACKETS {

// One register. A wider vector is kept in memory, and is slower.
#ifdef WIDE_PACKETS
inline constexpr unsigned kPacketWidth = 4, kPacketHeight = 4;
#else
inline constexpr unsigned kPacketWidth = 4, kPacketHeight = 2;
#endif
inline constexpr unsigned kPacketRays = kPacketWidth * kPacketHeight;

// One number for each ray; negative ones are two's complement. The alignment is stated because it
// would otherwise differ between those copies.
using Vector [[gnu::vector_size(4 * kPacketRays), gnu::aligned(4 * kPacketRays)]] = std::uint32_t;
// All ones for the rays of which something holds, and 0 for the others.
using Mask = Vector;
using Signed [[gnu::vector_size(sizeof(Vector))]] = std::int32_t;

inline constexpr unsigned kX = 0, kY = 1, kZ = 2;

// A Vector for each axis, or for each colour channel.
struct Triple {
  Vector of[3];

  INLINED Vector& operator[](unsigned index) { return of[index]; }
  INLINED const Vector& operator[](unsigned index) const { return of[index]; }
};

// Builds a vector in registers. Stored number by number, it would stall the load that follows.
INLINED Vector gathered(const auto& number_for) {
  return [&]<unsigned... Ray>(std::integer_sequence<unsigned, Ray...>) INLINED_LAMBDA {
    return Vector{number_for(Ray)...};
  }(std::make_integer_sequence<unsigned, kPacketRays>{});
}
INLINED Vector ray_numbers() {
  return gathered([](unsigned ray) { return ray; });
}

// One ray's number, read from memory. Taking it out of a register would hold up the vector units.
INLINED std::uint32_t number_in(const Vector& stored, unsigned ray) {
  return reinterpret_cast<const volatile std::uint32_t*>(&stored)[ray];
}

// `function` of the four lowest bits of each number, which with AVX-512 is a table in a register.
INLINED Vector tabulated(const Vector& value, auto function) {
#ifdef WIDE_PACKETS
  return Vector(
      _mm512_maskz_permutexvar_epi32(0xFFFF, __m512i(value), __m512i(function(ray_numbers()))));
#else
  return function(value);
#endif
}
INLINED std::uint32_t tabulated(std::uint32_t value, auto function) { return function(value); }

// Four are stored at a time, since stores are what a processor has fewest of.
INLINED void fetch_bytes(const std::uint8_t* table, const Vector& places,
                         std::array<std::uint8_t, kPacketRays>& bytes) {
#pragma GCC unroll 4
  for (unsigned first = 0; first < kPacketRays; first += 4) {
    const auto at = [&](unsigned n) INLINED_LAMBDA -> std::uint32_t {
      return table[number_in(places, first + n)];
    };
    const std::uint32_t four = at(0) | at(1) << 8 | at(2) << 16 | at(3) << 24;
    std::memcpy(&bytes[first], &four, sizeof four);
  }
}

INLINED Vector widened(const std::array<std::uint8_t, kPacketRays>& bytes) {
#ifdef WIDE_PACKETS
  return Vector(_mm512_maskz_cvtepu8_epi32(0xFFFF, std::bit_cast<__m128i>(bytes)));
#else
  using Pairs [[gnu::vector_size(sizeof(Vector))]] = std::uint64_t;
  const auto words = Vector(Pairs{} + std::bit_cast<std::uint64_t>(bytes));
  return __builtin_shufflevector(words, words, 0, 0, 0, 0, 5, 5, 5, 5) >> ray_numbers() % 4 * 8 &
         255;
#endif
}

// The low halves of a packet's numbers, into a picture that is `width` wide.
INLINED void store_rows(const Vector& numbers, std::uint16_t* corner, std::size_t width) {
  using Narrow [[gnu::vector_size(sizeof(Vector) / 2)]] = std::uint16_t;
  const auto rows = std::bit_cast<std::array<std::uint64_t, kPacketHeight>>(
      __builtin_convertvector(numbers, Narrow));
  for (unsigned y = 0; y < kPacketHeight; ++y)
    std::memcpy(corner + y * width, &rows[y], sizeof rows[y]);
}

// Each ray's neighbour's number. The first of a row has its own.
INLINED Vector to_left(const Vector& value) {
  return [&]<unsigned... Ray>(std::integer_sequence<unsigned, Ray...>) INLINED_LAMBDA {
    return __builtin_shufflevector(value, value, (Ray % kPacketWidth == 0 ? Ray : Ray - 1)...);
  }(std::make_integer_sequence<unsigned, kPacketRays>{});
}

struct Halves {
  Vector low, high;
};
INLINED Halves parted(const std::array<std::uint64_t, kPacketRays>& numbers) {
  const auto [first, second] = std::bit_cast<Halves>(numbers);
  return [&]<unsigned... Ray>(const Vector& a, const Vector& b,
                              std::integer_sequence<unsigned, Ray...>) INLINED_LAMBDA {
    return Halves{__builtin_shufflevector(a, b, 2 * Ray...),
                  __builtin_shufflevector(a, b, 2 * Ray + 1 ...)};
  }(first, second, std::make_integer_sequence<unsigned, kPacketRays>{});
}

INLINED Vector all(std::uint32_t value) { return Vector{} + value; }
INLINED Mask all_if(bool holds) { return all(holds ? ~0U : 0U); }

// Divides signed numbers by 2^bits, rounding down.
INLINED Vector shift_down(const Vector& value, unsigned bits) {
  return __builtin_convertvector(__builtin_convertvector(value, Signed) >> bits, Vector);
}

// The operands are signed, and less than 2^31 apart.
INLINED Mask is_negative(const Vector& value) { return shift_down(value, 31); }
#ifdef __x86_64__
INLINED Mask less(const Vector& a, const Vector& b) { return Mask(Signed(a) < Signed(b)); }
INLINED Mask is_zero(const Vector& value) { return Mask(value == 0); }
INLINED Mask equal(const Vector& a, const Vector& b) { return Mask(a == b); }
#else
// Where registers are narrower than a Vector, GCC would compare number by number.
INLINED Mask less(const Vector& a, const Vector& b) { return is_negative(a - b); }
INLINED Mask is_zero(const Vector& value) { return is_negative(~value & (value - 1)); }
INLINED Mask equal(const Vector& a, const Vector& b) { return is_zero(a ^ b); }
#endif
INLINED Mask less(const Vector& a, std::uint32_t b) { return less(a, all(b)); }
INLINED Mask equal(const Vector& a, std::uint32_t b) { return equal(a, all(b)); }
INLINED Mask bit_of(const Vector& value, unsigned bit) { return is_negative(value << (31 - bit)); }

INLINED Vector select(const Mask& mask, const Vector& a, const Vector& b) {
#if defined(__x86_64__) && !defined(WIDE_PACKETS)
  const Vector first = a, second = b;
  return Signed(mask) < 0 ? first : second;
#else
  return (a & mask) | (b & ~mask);
#endif
}
// As select(equal(a, b), ...), with no mask in between.
INLINED Vector if_equal(const Vector& a, const Vector& b, const Vector& same, const Vector& other) {
#ifdef __x86_64__
  const Vector first = same, second = other;
  return a == b ? first : second;
#else
  return select(equal(a, b), same, other);
#endif
}
INLINED Vector least(const Vector& a, const Vector& b) {
  const auto first = Signed(a), second = Signed(b);
  return Vector(first < second ? first : second);
}
INLINED Vector most(const Vector& a, const Vector& b) {
  const auto first = Signed(a), second = Signed(b);
  return Vector(first > second ? first : second);
}
INLINED Vector least_unsigned(const Vector& a, const Vector& b) {
  const Vector first = a, second = b;
  return first < second ? first : second;
}
INLINED Vector at_most(const Vector& value, std::uint32_t limit) {
  return least(value, all(limit));
}
INLINED Vector not_negative(const Vector& value) { return most(value, Vector{}); }
INLINED Vector negated_if(const Mask& mask, const Vector& value) { return (value ^ mask) - mask; }

INLINED std::uint32_t sum(const Vector& value) {
  using Four [[gnu::vector_size(16)]] = std::uint32_t;
  Four total{};
#pragma GCC unroll 4
  for (unsigned i = 0; i < kPacketRays; i += 4)
    total += Four{value[i], value[i + 1], value[i + 2], value[i + 3]};
  total += __builtin_shufflevector(total, total, 2, 3, 0, 1);
  return total[0] + total[1];
}
// A bit for each ray.
INLINED unsigned bits_of(const Mask& mask) {
#ifdef WIDE_PACKETS
  return _mm512_movepi32_mask(__m512i(mask));
#else
  return sum(mask & all(1) << ray_numbers());
#endif
}
INLINED std::uint32_t count(const Mask& mask) {
#ifdef WIDE_PACKETS
  return std::popcount(bits_of(mask));
#else
  return -sum(mask);
#endif
}
INLINED bool any(const Mask& mask) {
#ifdef WIDE_PACKETS
  return bits_of(mask) != 0;
#elif defined(__x86_64__)
  const auto folded = __builtin_shufflevector(mask, mask, 0, 1, 2, 3) |
                      __builtin_shufflevector(mask, mask, 4, 5, 6, 7);
  return _mm_movemask_epi8(__m128i(folded)) != 0;
#else
  using Pairs [[gnu::vector_size(sizeof(Vector))]] = std::uint64_t;
  const auto pairs = reinterpret_cast<Pairs>(mask);
  const Pairs folded = pairs | Pairs{pairs[2], pairs[3], pairs[0], pairs[1]};
  return (folded[0] | folded[1]) != 0;
#endif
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
  using Real [[gnu::vector_size(sizeof(Vector))]] = float;
  const Real real = __builtin_convertvector(__builtin_convertvector(value, Signed), Real);
  return not_negative((reinterpret_cast<Vector>(real) >> 19) - (127 << 4));
}

}  // namespace sim::raycast::inline PACKETS
