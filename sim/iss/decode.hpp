// Instructions in the form that the simulator executes, and what each costs.
#pragma once

#include <cstdint>

namespace sim::iss {

// An operation with an immediate shares its entry with the one on two registers.
// clang-format off
enum class Op : std::uint8_t {
  kIllegal,
  kAdd, kSub, kSll, kSlt, kSltu, kXor, kSrl, kSra, kOr, kAnd,
  kMul, kMulh, kMulhsu, kMulhu, kDiv, kDivu, kRem, kRemu,
  kAuipc, kJal, kJalr,
  kBeq, kBne, kBlt, kBge, kBltu, kBgeu,
  kLb, kLh, kLw, kLbu, kLhu,
  kSb, kSh, kSw,
  kCsrWrite, kCsrSet, kCsrClear,
  kFence, kEcall, kEbreak, kMret, kWfi,
};
// clang-format on

constexpr bool is_load(Op op) { return op >= Op::kLb && op <= Op::kLhu; }

// Stands for x0 as a destination, so that a result can always be written.
inline constexpr unsigned kDiscard = 32;

// The second operand of arithmetic, and the source of a CSR write, is x[rs2] + immediate: one of
// the two is always 0. The default value is the decoding of the word 0.
struct alignas(16) Instruction {
  std::uint32_t word = 0;
  std::uint32_t immediate = 0;  // sign-extended
  Op op = Op::kIllegal;
  std::uint8_t rd = kDiscard;
  std::uint8_t rs1 = 0;
  std::uint8_t rs2 = 0;
  std::uint8_t cycles = 1;              // without what Timing adds
  std::uint8_t late_result = kDiscard;  // `rd`, if the next instruction has to wait for it
  std::uint16_t csr = 0;
};

Instruction decode(std::uint32_t word);

constexpr bool is_fence_i(const Instruction& instruction) {
  return instruction.op == Op::kFence && (instruction.word & 1U << 12) != 0;
}

}  // namespace sim::iss
