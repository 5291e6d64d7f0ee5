// The Gowin chips' own versions of portable modules, against the arithmetic that those promise.
#include <deque>
#include <random>

#include "stand_ins/Vstand_ins.h"
#include "tests/support/catch.hpp"

namespace {

struct Bench {
  void clock() {
    for (const int level : {0, 1}) {
      design.clk_i = level;
      design.eval();
    }
  }

  VerilatedContext context;
  Vstand_ins design{&context};
};

// {parallel, shallow, quotient}, for an advance that is not parallel. The rest have no quotient.
std::uint32_t stride_of(std::uint64_t advance) {
  const bool shallow = advance < 1 << 14;
  return (shallow ? 1 << 18 : 0) | ((std::uint64_t{1} << (shallow ? 24 : 32)) - 1) / advance;
}

}  // namespace

TEST_CASE("the Gowin divider gives every advance its stride, 19 cycles later") {
  constexpr std::uint32_t kLatency = 19, kLeast = 64;
  Bench bench;
  int wrong = 0;
  for (std::uint32_t cycle = 0; cycle < (1 << 18) + kLatency - 1; ++cycle) {
    bench.design.a_i = cycle;
    bench.clock();
    if (cycle + 1 < kLatency) continue;
    const std::uint32_t advance = cycle + 1 - kLatency;
    const bool right =
        advance < kLeast
            ? bench.design.advance_o == 0 && bench.design.stride_o >> 19 == 1
            : bench.design.advance_o == advance && bench.design.stride_o == stride_of(advance);
    wrong += right ? 0 : 1;
  }
  CHECK(wrong == 0);
}

TEST_CASE("the Gowin multipliers and the delays in RAM are exact") {
  std::mt19937 random(1);
  Bench bench;
  std::deque<std::uint32_t> earlier;
  for (int cycle = 0; cycle < 400; ++cycle) {
    const std::uint32_t a = random(), b = random();
    bench.design.a_i = a;
    bench.design.b_i = b;
    bench.design.variant_i = cycle % 4;  // mul, mulh, mulhsu, mulhu
    bench.clock();

    const std::uint64_t wide_a = cycle % 4 == 3 ? a : std::int64_t{static_cast<std::int32_t>(a)};
    const std::uint64_t wide_b = cycle % 4 == 1 ? std::int64_t{static_cast<std::int32_t>(b)} : b;
    REQUIRE(bench.design.word_product_o ==
            static_cast<std::uint32_t>(wide_a * wide_b >> (cycle % 4 == 0 ? 0 : 32)));
    REQUIRE(bench.design.signed_product_o ==
            (static_cast<std::int16_t>(a) * (b & 0x1FF) & 0x1FF'FFFF));
    earlier.push_front(b & 0x3FFF'FFFF);
    for (std::size_t age = 0; age < std::min<std::size_t>(earlier.size(), 20); ++age) {
      REQUIRE(bench.design.delayed_o[age] == earlier[age]);
    }
  }
}
