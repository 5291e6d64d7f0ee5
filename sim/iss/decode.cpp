#include "sim/iss/decode.hpp"

#include <array>

namespace sim::iss {
namespace {

using enum Op;

enum Opcode : std::uint8_t {
  kOpcodeLoad = 0x03,
  kOpcodeFence = 0x0F,
  kOpcodeImmediate = 0x13,
  kOpcodeAuipc = 0x17,
  kOpcodeStore = 0x23,
  kOpcodeRegister = 0x33,
  kOpcodeLui = 0x37,
  kOpcodeBranch = 0x63,
  kOpcodeJalr = 0x67,
  kOpcodeJal = 0x6F,
  kOpcodeSystem = 0x73,
};

// By funct3.
using Row = std::array<Op, 8>;
constexpr Row kArithmetic = {kAdd, kSll, kSlt, kSltu, kXor, kSrl, kOr, kAnd};
constexpr Row kAlternative = {kSub, kIllegal, kIllegal, kIllegal, kIllegal, kSra};
constexpr Row kMultiplyDivide = {kMul, kMulh, kMulhsu, kMulhu, kDiv, kDivu, kRem, kRemu};
constexpr Row kBranches = {kBeq, kBne, kIllegal, kIllegal, kBlt, kBge, kBltu, kBgeu};
constexpr Row kLoads = {kLb, kLh, kLw, kIllegal, kLbu, kLhu};
constexpr Row kStores = {kSb, kSh, kSw};
constexpr Row kCsrOps = {kIllegal, kCsrWrite, kCsrSet, kCsrClear,
                         kIllegal, kCsrWrite, kCsrSet, kCsrClear};

struct Fields {
  std::uint32_t word;

  std::uint32_t bits(unsigned high, unsigned low) const {
    return (word >> low) & ((2U << (high - low)) - 1);
  }
  // The sign bit, repeated from bit `low` upwards.
  std::uint32_t sign(unsigned low) const { return (word >> 31) != 0 ? ~0U << low : 0; }

  std::uint8_t rd() const { return bits(11, 7) == 0 ? kDiscard : bits(11, 7); }
  std::uint8_t rs1() const { return bits(19, 15); }
  std::uint8_t rs2() const { return bits(24, 20); }
  unsigned funct3() const { return bits(14, 12); }
  unsigned funct7() const { return bits(31, 25); }

  Instruction r_type(Op op) const { return {word, 0, op, rd(), rs1(), rs2()}; }
  Instruction i_type(Op op) const { return {word, sign(11) | bits(30, 20), op, rd(), rs1()}; }
  Instruction u_type(Op op) const { return {word, bits(31, 12) << 12, op, rd()}; }
  Instruction s_type(Op op) const {
    return {word, sign(11) | bits(30, 25) << 5 | bits(11, 7), op, kDiscard, rs1(), rs2()};
  }
  Instruction b_type(Op op) const {
    const std::uint32_t offset = sign(12) | bits(7, 7) << 11 | bits(30, 25) << 5 | bits(11, 8) << 1;
    return {word, offset, op, kDiscard, rs1(), rs2()};
  }
  Instruction j_type(Op op) const {
    return {word, sign(20) | bits(19, 12) << 12 | bits(20, 20) << 11 | bits(30, 21) << 1, op, rd()};
  }
};

Op base_arithmetic(Fields fields) {
  if (fields.funct7() == 0x00) return kArithmetic[fields.funct3()];
  if (fields.funct7() == 0x20) return kAlternative[fields.funct3()];
  return kIllegal;
}

Instruction decode_system(Fields fields) {
  switch (fields.word) {
    case 0x00000073: return {fields.word, 0, kEcall};
    case 0x00100073: return {fields.word, 0, kEbreak};
    case 0x30200073: return {fields.word, 0, kMret};
    case 0x10500073: return {fields.word, 0, kWfi};
    default: break;
  }
  Instruction instruction{fields.word, 0, kCsrOps[fields.funct3()], fields.rd()};
  instruction.csr = fields.bits(31, 20);
  if (fields.funct3() >= 4) {
    instruction.immediate = fields.rs1();
  } else {
    instruction.rs2 = fields.rs1();
  }
  return instruction;
}

Instruction decode_fields(Fields fields) {
  const unsigned funct3 = fields.funct3();
  switch (fields.bits(6, 0)) {
    case kOpcodeLui: return fields.u_type(kAdd);
    case kOpcodeAuipc: return fields.u_type(kAuipc);
    case kOpcodeJal: return fields.j_type(kJal);
    case kOpcodeJalr: return fields.i_type(funct3 == 0 ? kJalr : kIllegal);
    case kOpcodeBranch: return fields.b_type(kBranches[funct3]);
    case kOpcodeLoad: return fields.i_type(kLoads[funct3]);
    case kOpcodeStore: return fields.s_type(kStores[funct3]);
    case kOpcodeImmediate: {
      const Op op = kArithmetic[funct3];
      return fields.i_type(op == kSll || op == kSrl ? base_arithmetic(fields) : op);
    }
    case kOpcodeRegister:
      return fields.r_type(fields.funct7() == 1 ? kMultiplyDivide[funct3]
                                                : base_arithmetic(fields));
    case kOpcodeFence: return {fields.word, 0, funct3 <= 1 ? kFence : kIllegal};
    case kOpcodeSystem: return decode_system(fields);
    default: return {fields.word};
  }
}

unsigned cycles_of(const Instruction& instruction) {
  constexpr unsigned kDivide = 19, kCsrChange = 5;
  const Op op = instruction.op;
  if (op >= kDiv && op <= kRemu) return kDivide;
  const bool has_source = instruction.rs2 != 0 || instruction.immediate != 0;
  return op == kCsrWrite || ((op == kCsrSet || op == kCsrClear) && has_source) ? kCsrChange : 1;
}

}  // namespace

Instruction decode(std::uint32_t word) {
  Instruction instruction = decode_fields({word});
  instruction.cycles = cycles_of(instruction);
  if (is_load(instruction.op) || (instruction.op >= kMul && instruction.op <= kMulhu)) {
    instruction.late_result = instruction.rd;
  }
  return instruction;
}

}  // namespace sim::iss
