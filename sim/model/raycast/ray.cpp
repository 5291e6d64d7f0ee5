#include "sim/model/raycast/ray.hpp"

namespace sim::raycast::inline PACKETS {
namespace {

// For each squared length from 0 to 4, the largest factor that leaves the length below 1.
template <unsigned RowBits, unsigned FactorBits>
constexpr auto kUnitScales = [] {
  std::array<std::uint16_t, 1U << RowBits> table{};
  for (std::uint64_t row = 0; row < table.size(); ++row) {
    std::uint64_t scale = 0;
    for (std::uint64_t bit = 1U << (FactorBits - 1); bit != 0; bit >>= 1) {
      if ((scale | bit) * (scale | bit) * (row + 2) <= 1ULL << (22 + RowBits)) scale |= bit;
    }
    table[row] = scale;
  }
  return table;
}();

// The dividend is all ones, and the result below 2^18. Single precision comes within one of it, and
// the remainder tells which.
INLINED Vector quotient(const Vector& dividend, const Vector& divisor) {
  using Real [[gnu::vector_size(sizeof(Vector))]] = float;
  const auto real = [](const Vector& value)
                        INLINED_LAMBDA { return __builtin_convertvector(Signed(value), Real); };
  const auto guess =
      Vector(__builtin_convertvector(real((dividend >> 8) + 1) * 256 / real(divisor), Signed));
  const Vector remainder = dividend - guess * divisor;
  return guess + is_negative(remainder) - ~less(remainder, divisor);
}

}  // namespace

FOR_EACH_CPU void normalize(const Triple& magnitude, Precision precision, Headings& headings) {
  const auto row_bits = static_cast<unsigned>(precision);
  const std::uint16_t* const table =
      precision == Precision::kFine ? kUnitScales<12, 13>.data() : kUnitScales<10, 12>.data();
  Vector square{};  // Q4.12
  for (const Vector& along : magnitude.of) square += product(along, along, 22);
  const Vector row = at_most(square >> (14 - row_bits), (1U << row_bits) - 1);
  headings.scale = gathered([&](unsigned i) INLINED_LAMBDA { return table[row[i]]; });
#pragma GCC unroll 3
  for (unsigned axis = 0; axis < 3; ++axis) {
    headings.advance[axis] = at_most(magnitude[axis] * headings.scale >> 11, (1U << 18) - 1);
  }
}

FOR_EACH_CPU void set_up(const Headings& headings, Rays& rays) {
  rays.negative = headings.negative;
#pragma GCC unroll 3
  for (unsigned axis = 0; axis < 3; ++axis) {
    const Vector advance = headings.advance[axis];
    const Mask parallel = less(advance, Rays::kLeastShallow);
    const Vector dividend = ~less(advance, Rays::kLeastSteep) | 0xFF'FFFF;
    rays.advance[axis] = advance & ~parallel;
    rays.stride[axis] = quotient(dividend, advance | (parallel & 64));
  }
}

FOR_EACH_CPU void aim(const Settings& settings, const Vector& x, const Vector& y,
                      Headings& headings) {
  Triple magnitude;
#pragma GCC unroll 3
  for (unsigned axis = 0; axis < 3; ++axis) {
    const Vector along = settings.corner[axis] + settings.right[axis] * x + settings.down[axis] * y;
    headings.negative[axis] = is_negative(along);
    magnitude[axis] = (along ^ headings.negative[axis]) >> 13;
  }
  normalize(magnitude, Precision::kCoarse, headings);
}

}  // namespace sim::raycast::inline PACKETS
