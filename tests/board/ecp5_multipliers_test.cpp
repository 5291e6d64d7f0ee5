// The ECP5's own multiplier module, on a model of the chip's cell, against the arithmetic.
#include <array>
#include <random>

#include "ecp5_multipliers/Vecp5_multipliers.h"
#include "tests/support/catch.hpp"

namespace {

constexpr std::uint64_t low_bits(std::int64_t value, int bits) {
  return value & ((std::int64_t{1} << bits) - 1);
}

// Random, or else the edge of some width: all ones below a bit, or that bit alone.
std::uint32_t operand(std::mt19937& random) {
  const std::uint32_t bit = 1U << random() % 19;
  const std::array<std::uint32_t, 4> choices{bit, bit - 1, ~bit, std::uint32_t(random())};
  return low_bits(choices[random() % choices.size()], 18);
}

}  // namespace

TEST_CASE("the ECP5's multipliers are exact one cycle later, signed or not") {
  std::mt19937 random(1);
  VerilatedContext context;
  Vecp5_multipliers design(&context);
  for (int cycle = 0; cycle < 5000; ++cycle) {
    const std::uint32_t a = design.a_i = operand(random), b = design.b_i = operand(random);
    for (const int level : {0, 1}) {
      design.clk_i = level;
      design.eval();
    }
    design.a_i = operand(random);
    design.eval();

    for (std::size_t shape = 0; shape < std::size(design.widths_a_o); ++shape) {
      const int width_a = design.widths_a_o[shape], width_b = design.widths_b_o[shape];
      const std::int64_t plain = low_bits(a, width_a), factor = low_bits(b, width_b);
      const std::int64_t with_sign = plain - (plain >> (width_a - 1) << width_a);
      CAPTURE(a, b, width_a, width_b);
      REQUIRE(design.products_o[0][shape] == low_bits(plain * factor, width_a + width_b));
      REQUIRE(design.products_o[1][shape] == low_bits(with_sign * factor, width_a + width_b));
    }
  }
}
