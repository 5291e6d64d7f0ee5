// Just enough of an assembler to generate test programs.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <vector>

#include "sim/elf.hpp"

namespace cpu_test {

using Word = std::uint32_t;

// The values of funct3. A load's or a store's is the logarithm of its size, plus 4 if unsigned.
enum Arithmetic : std::uint8_t { kAdd, kSll, kSlt, kSltu, kXor, kSrl, kOr, kAnd };
enum MultiplyDivide : std::uint8_t { kMul, kMulh, kMulhsu, kMulhu, kDiv, kDivu, kRem, kRemu };
enum Condition : std::uint8_t { kEq = 0, kNe = 1, kLt = 4, kGe = 5, kLtu = 6, kGeu = 7 };
enum Width : std::uint8_t { kByte = 0, kHalf = 1, kWord = 2, kByteUnsigned = 4, kHalfUnsigned = 5 };
enum CsrAccess : std::uint8_t { kCsrrw = 1, kCsrrs, kCsrrc, kCsrrwi = 5, kCsrrsi, kCsrrci };

inline constexpr Word kEcall = 0x0000'0073, kEbreak = 0x0010'0073, kMret = 0x3020'0073;
inline constexpr Word kWfi = 0x1050'0073, kFence = 0x0FF0'000F, kFenceI = 0x0000'100F;
inline constexpr Word kNop = 0x0000'0013;
// Turns add into sub, and a logical shift right into an arithmetic one.
inline constexpr Word kAlternate = 1U << 30;

constexpr Word i_format(Word opcode, Word funct3, Word rd, Word rs1, Word immediate) {
  return immediate << 20 | rs1 << 15 | funct3 << 12 | rd << 7 | opcode;
}
constexpr Word op(Word funct3, Word rd, Word rs1, Word rs2) {
  return i_format(0x33, funct3, rd, rs1, rs2);
}
constexpr Word op_m(Word funct3, Word rd, Word rs1, Word rs2) {
  return op(funct3, rd, rs1, rs2) | 1U << 25;
}
constexpr Word op_imm(Word funct3, Word rd, Word rs1, Word immediate) {
  return i_format(0x13, funct3, rd, rs1, immediate);
}
constexpr Word addi(Word rd, Word rs1, Word immediate) { return op_imm(kAdd, rd, rs1, immediate); }
constexpr Word lui(Word rd, Word value) { return (value & ~0xFFFU) | rd << 7 | 0x37; }
constexpr Word auipc(Word rd, Word value) { return (value & ~0xFFFU) | rd << 7 | 0x17; }
constexpr Word load(Word width, Word rd, Word base, Word offset) {
  return i_format(0x03, width, rd, base, offset);
}
constexpr Word store(Word width, Word source, Word base, Word offset) {
  return i_format(0x23, width, offset & 31, base, (offset & ~31U) | source);
}
constexpr Word csr(Word access, Word rd, Word number, Word source) {
  return i_format(0x73, access, rd, source, number);
}
constexpr Word jalr(Word rd, Word base, Word offset) { return i_format(0x67, 0, rd, base, offset); }
constexpr Word jal(Word rd, Word distance) {
  return (distance >> 20 & 1) << 31 | (distance & 0x7FE) << 20 | (distance >> 11 & 1) << 20 |
         (distance & 0xF'F000) | rd << 7 | 0x6F;
}
constexpr Word branch(Word condition, Word rs1, Word rs2, Word distance) {
  return i_format(0x63, condition, (distance & 30) | (distance >> 11 & 1), rs1,
                  (distance >> 12 & 1) << 11 | (distance & 0x7E0) | rs2);
}

// Instructions at consecutive addresses.
class Code {
 public:
  explicit Code(Word origin) : origin_(origin) {}

  Word here() const { return origin_ + 4 * words_.size(); }
  void emit(Word instruction) { words_.push_back(instruction); }
  void emit(std::initializer_list<Word> instructions) { words_.insert(words_.end(), instructions); }
  // Always two instructions.
  void set(Word rd, Word value) { emit({lui(rd, value + 0x800), addi(rd, rd, value)}); }
  void replace(Word address, Word instruction) { words_.at((address - origin_) / 4) = instruction; }
  sim::Segment segment() const;

 private:
  Word origin_;
  std::vector<Word> words_;
};

// The register that a jump links to if its target may be one where nothing can be fetched.
inline constexpr Word kLink = 1;
// Above every program, and aligned to the caches' size.
inline constexpr Word kDataBase = 0x800C'0000;

// Code at the start of RAM that installs a trap handler, and is ready for a program's body. The
// handler changes no register. It skips an instruction that traps, returns to kLink from a fetch
// fault, and withdraws an interrupt. It works in both of mtvec's modes.
Code begin_program();
// Ends the body with a store to `tohost`.
sim::Program end_program(Code& code);

}  // namespace cpu_test
