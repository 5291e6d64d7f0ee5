// The RTL against the instruction-set simulator. Lockstep throws at the first difference; the
// checks here make sure that each program did what it was written to do.
#include "tests/cpu/lockstep.hpp"

#include <array>

#include "tests/cpu/assembler.hpp"
#include "tests/cpu/random_program.hpp"
#include "tests/support/catch.hpp"

namespace cpu_test {
namespace {

namespace cause = sim::iss::cause;

void run_random_programs(unsigned first_seed, unsigned count) {
  std::map<std::uint32_t, unsigned> traps;
  for (unsigned seed = first_seed; seed < first_seed + count; ++seed) {
    CAPTURE(seed);
    Lockstep lockstep{random_program(seed, 1000), random_conditions(seed)};
    REQUIRE_NOTHROW(lockstep.finish());
    REQUIRE(lockstep.retired > 2000);
    for (const auto& [mcause, times] : lockstep.traps) traps[mcause] += times;
  }
  CHECK(traps.size() == 12);  // every cause that the CPU has
  for (const auto& [mcause, times] : traps) {
    CAPTURE(mcause);
    CHECK(times >= count);
  }
}

TEST_CASE("random programs retire alike on the RTL and the simulator", "[cpu]") {
  run_random_programs(1, 60);
}

TEST_CASE("many more random programs retire alike", "[cpu][.long]") {
  run_random_programs(1000, 600);
}

TEST_CASE("every operation and branch agrees on every pair of extreme operands", "[cpu]") {
  constexpr std::array<Word, 14> kValues = {
      0,           1,           2,           31,          32,          0x8000,      0xFFFF,
      0x0001'0000, 0x7FFF'FFFF, 0x8000'0000, 0x8000'0001, 0xFFFF'0000, 0xFFFF'FFFE, 0xFFFF'FFFF};
  Code code = begin_program();
  for (const Word a : kValues) {
    for (const Word b : kValues) {
      code.set(5, a);
      code.set(6, b);
      for (Word funct3 = 0; funct3 < 8; ++funct3) {
        code.emit({op(funct3, 7, 5, 6), op_m(funct3, 7, 5, 6)});
      }
      code.emit({op(kAdd, 7, 5, 6) | kAlternate, op(kSrl, 7, 5, 6) | kAlternate});
      for (const Word condition : {kEq, kNe, kLt, kGe, kLtu, kGeu}) {
        code.emit({branch(condition, 5, 6, 8), kNop});                    // predicted not taken
        code.emit({jal(0, 8), jal(0, 8), branch(condition, 5, 6, -4U)});  // predicted taken
      }
    }
  }
  Lockstep lockstep{end_program(code), {.quick = GENERATE(true, false)}};
  lockstep.finish();
  CHECK(lockstep.traps.empty());
}

TEST_CASE("every kind of result reaches every kind of use, at every distance", "[cpu]") {
  constexpr Word kResult = 5, kOther = 6, kBase = 7, kOne = 8;
  // But for jal, each of these yields kDataBase.
  const std::array producers = {addi(kResult, kBase, 0),
                                load(kWord, kResult, kBase, 0),
                                op_m(kMul, kResult, kBase, kOne),
                                op_m(kDivu, kResult, kBase, kOne),
                                lui(kResult, kDataBase),
                                csr(kCsrrs, kResult, sim::iss::csr::kMtval, 0),
                                jal(kResult, 4)};
  const std::array consumers = {op(kXor, kOther, kResult, kOne),
                                op(kXor, kOther, kOne, kResult),
                                op_m(kMul, kOther, kResult, kResult),
                                op_m(kRem, kOther, kBase, kResult),
                                load(kByte, kOther, kResult, 3),
                                store(kWord, kResult, kBase, 4),
                                branch(kNe, kResult, kBase, 8),
                                branch(kEq, kResult, kResult, 8),
                                branch(kGe, kResult, kBase, 8),
                                branch(kEq, kBase, kResult, 8),
                                csr(kCsrrw, kOther, sim::iss::csr::kMscratch, kResult)};

  Code code = begin_program();
  code.set(kBase, kDataBase);
  code.emit({addi(kOne, 0, 1), store(kWord, kBase, kBase, 0),
             csr(kCsrrw, 0, sim::iss::csr::kMtval, kBase)});
  for (const Word producer : producers) {
    for (const Word consumer : consumers) {
      for (unsigned gap = 0; gap < 4; ++gap) {
        // Twice, since the first time the instruction cache's misses keep the two apart.
        code.emit({addi(kLink, 0, 2), addi(kResult, 0, 77), producer});
        for (unsigned i = 0; i < gap; ++i) code.emit(kNop);
        code.emit({consumer, kNop, addi(kLink, kLink, -1), branch(kNe, kLink, 0, -4 * (gap + 5))});
      }
    }
  }
  Lockstep lockstep{end_program(code), {.quick = GENERATE(true, false)}};
  lockstep.finish();
  CHECK(lockstep.traps.empty());
}

TEST_CASE("the same CSRs exist, and the same ones can be written", "[cpu]") {
  // There are five groups of spare counters and selectors, of which three can be written.
  constexpr unsigned kNumbers = 4096, kSpare = 29, kExisting = 26 + 5 * kSpare,
                     kWritable = 15 + 3 * kSpare;
  Code code = begin_program();
  for (Word number = 0; number < kNumbers; ++number) {
    code.emit({csr(kCsrrs, 5, number, 0), csr(kCsrrsi, 5, number, 2)});
  }
  Lockstep lockstep{end_program(code), {}};
  lockstep.finish();
  CHECK(lockstep.traps[cause::kIllegalInstruction] == 2 * kNumbers - kExisting - kWritable);
}

TEST_CASE("the same encodings are illegal", "[cpu]") {
  Code code = begin_program();
  unsigned illegal = 0;
  const auto try_word = [&](Word word) {
    if (sim::iss::decode(word).op != sim::iss::Op::kIllegal) return;
    code.emit(word);
    ++illegal;
  };
  for (Word funct3 = 0; funct3 < 8; ++funct3) {
    for (Word opcode = 0; opcode < 128; ++opcode) try_word(i_format(opcode, funct3, 5, 6, 7));
    for (Word funct7 = 0; funct7 < 128; ++funct7) {
      try_word(op(funct3, 5, 6, 7) | funct7 << 25);
      try_word(op_imm(funct3, 5, 6, 7) | funct7 << 25);
    }
  }
  for (const Word word : {kEcall, kEbreak, kMret, kWfi}) {
    for (unsigned bit = 0; bit < 32; ++bit) try_word(word ^ 1U << bit);
  }
  Lockstep lockstep{end_program(code), {}};
  lockstep.finish();
  CHECK(illegal > 2000);
  CHECK(lockstep.traps[cause::kIllegalInstruction] == illegal);
}

TEST_CASE("running off the end of RAM or of the boot ROM is a fetch fault", "[cpu]") {
  const Word end = GENERATE(kRamBase + kRamBytes, regs::boot_rom::kBase + regs::boot_rom::kSize);
  Code last{end - 8};
  last.emit({addi(5, 0, 1), addi(5, 5, 1)});
  Code code = begin_program();
  code.set(6, end - 8);
  code.emit(jalr(kLink, 6, 0));
  sim::Program program = end_program(code);
  program.segments.push_back(last.segment());

  Lockstep lockstep{program, {}};
  lockstep.finish();
  CHECK(lockstep.traps == std::map<std::uint32_t, unsigned>{{cause::kFetchFault, 1}});
  CHECK(lockstep.rtl.read(Debug::kCsr, sim::iss::csr::kMtval) == end);
  CHECK(lockstep.rtl.probe_register(5) == 2);
}

}  // namespace
}  // namespace cpu_test
