// What the operations compute. Both of the hart's loops use these; given a constant `op`, each
// folds to its one case.
#pragma once

#include <bit>
#include <cstdint>

#include "sim/iss/decode.hpp"

namespace sim::iss {

static_assert(std::endian::native == std::endian::little, "RAM is accessed in the host's order");

// Of kAdd to kRemu. Signed division is done in 64 bits, where the one overflow comes out right.
[[gnu::always_inline]] constexpr std::uint32_t compute(Op op, std::uint32_t a, std::uint32_t b) {
  const std::int64_t signed_a = static_cast<std::int32_t>(a);
  const std::int64_t signed_b = static_cast<std::int32_t>(b);
  switch (op) {
    case Op::kSub: return a - b;
    case Op::kSll: return a << (b & 31);
    case Op::kSlt: return signed_a < signed_b ? 1 : 0;
    case Op::kSltu: return a < b ? 1 : 0;
    case Op::kXor: return a ^ b;
    case Op::kSrl: return a >> (b & 31);
    case Op::kSra: return signed_a >> (b & 31);
    case Op::kOr: return a | b;
    case Op::kAnd: return a & b;
    case Op::kMul: return a * b;
    case Op::kMulh: return (signed_a * signed_b) >> 32;
    case Op::kMulhsu: return (signed_a * std::int64_t{b}) >> 32;
    case Op::kMulhu: return (std::uint64_t{a} * b) >> 32;
    case Op::kDiv: return b == 0 ? ~0U : signed_a / signed_b;
    case Op::kDivu: return b == 0 ? ~0U : a / b;
    case Op::kRem: return b == 0 ? a : signed_a % signed_b;
    case Op::kRemu: return b == 0 ? a : a % b;
    default: return a + b;
  }
}

// Of kBeq to kBgeu.
[[gnu::always_inline]] constexpr bool is_taken(Op op, std::uint32_t a, std::uint32_t b) {
  switch (op) {
    case Op::kBne: return a != b;
    case Op::kBlt: return static_cast<std::int32_t>(a) < static_cast<std::int32_t>(b);
    case Op::kBge: return static_cast<std::int32_t>(a) >= static_cast<std::int32_t>(b);
    case Op::kBltu: return a < b;
    case Op::kBgeu: return a >= b;
    default: return a == b;
  }
}

// Of a load or a store, in bytes.
[[gnu::always_inline]] constexpr unsigned width_of(Op op) {
  if (op == Op::kLw || op == Op::kSw) return 4;
  return op == Op::kLh || op == Op::kLhu || op == Op::kSh ? 2 : 1;
}

// What a load puts in its register, given the bytes that it read.
[[gnu::always_inline]] constexpr std::uint32_t extend(Op op, std::uint32_t loaded) {
  if (op == Op::kLb) return (loaded ^ 0x80) - 0x80;
  if (op == Op::kLh) return (loaded ^ 0x8000) - 0x8000;
  return loaded;
}

}  // namespace sim::iss
