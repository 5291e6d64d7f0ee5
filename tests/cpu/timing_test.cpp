// The cycle counts that docs/reference/instruction-set.md gives.
#include <vector>

#include "tests/cpu/assembler.hpp"
#include "tests/cpu/lockstep.hpp"
#include "tests/support/catch.hpp"

namespace cpu_test {
namespace {

constexpr Word kBase = 2, kCount = 3, kDevice = 4;
constexpr Word kTurns = 200;
constexpr bool kPlain = false;

// The mean cycles that a loop's body takes once the instruction cache holds it. kBase points to
// RAM and kDevice to the io bus.
double cycles_of(const std::vector<Word>& body, bool quick = true) {
  const double loop_cycles = quick ? 2 : 3;  // an addition and a branch that is taken as predicted
  constexpr Word kWarmTurns = 20;
  Code code = begin_program();
  code.emit(
      {lui(kBase, kDataBase), lui(kDevice, kNoiseBase), addi(kCount, 0, kWarmTurns + kTurns + 1)});
  const Word start = code.here();
  code.emit(addi(kCount, kCount, -1));
  for (const Word instruction : body) code.emit(instruction);
  code.emit(branch(kNe, kCount, 0, start - code.here()));

  Lockstep lockstep{end_program(code), {.quick = quick}};
  std::vector<std::uint64_t> turns;
  lockstep.rtl.on_retire = [&, follow = lockstep.rtl.on_retire](const Retired& record) {
    if (record.pc == start) turns.push_back(lockstep.rtl.cycles());
    follow(record);
  };
  lockstep.finish();
  return static_cast<double>(turns.back() - turns.at(kWarmTurns)) / kTurns - loop_cycles;
}

TEST_CASE("most instructions take one cycle, even when each needs the last one's result", "[cpu]") {
  CHECK(cycles_of({addi(5, 5, 1), op(kSll, 5, 5, 5), op(kXor, 5, 5, 5)}) == 3);
  CHECK(cycles_of({load(kWord, 5, kBase, 0), load(kByte, 6, kBase, 9), addi(5, 5, 1)}) == 3);
  CHECK(cycles_of({store(kWord, 5, kBase, 0), load(kWord, 6, kBase, 0), store(kByte, 5, kBase, 1),
                   store(kHalf, 6, kBase, 14)}) == 4);
  CHECK(cycles_of({op_m(kMul, 5, 7, 8), op_m(kMulh, 6, 7, 8), addi(5, 5, 1)}) == 3);
  CHECK(cycles_of({csr(kCsrrs, 5, sim::iss::csr::kCycle, 0), kFence}) == 2);
}

TEST_CASE("using a load or a high product at once costs a cycle, and a division takes 19",
          "[cpu]") {
  CHECK(cycles_of({load(kWord, 5, kBase, 0), addi(5, 5, 1)}) == 3);
  CHECK(cycles_of({op_m(kMulh, 5, 7, 8), addi(5, 5, 1)}) == 3);
  CHECK(cycles_of({op_m(kMul, 5, 7, 8), addi(5, 5, 1)}) == 2);
  CHECK(cycles_of({op_m(kDiv, 5, 7, 8), addi(5, 5, 1)}) == 19 + 1);
}

TEST_CASE("a jump costs nothing more if it is guessed, and two cycles if not", "[cpu]") {
  CHECK(cycles_of({branch(kNe, 0, 0, 8), kNop}) == 2);
  CHECK(cycles_of({jal(0, 8), kNop}) == 1);
  CHECK(cycles_of({branch(kEq, 0, 0, 8), kNop}) == 1);
  CHECK(cycles_of({branch(kNe, 0, 0, -4U)}) == 1);
  CHECK(cycles_of({auipc(5, 0), jalr(0, 5, 8)}) == 1 + 3);
  CHECK(cycles_of({jal(kLink, 8), jal(0, 16), kNop, kNop, jalr(0, kLink, 0)}) == 5);
  // One turn in four goes the other way, and skips nothing.
  CHECK(cycles_of({op_imm(kAnd, 5, kCount, 3), branch(kEq, 5, 0, 4), kNop}) == 3 + 2.0 / 4);
}

TEST_CASE("beq and bne do not wait for a load, and then a wrong guess costs four cycles", "[cpu]") {
  const Word write = store(kWord, 5, kBase, 0), read = load(kWord, 6, kBase, 0);
  CHECK(cycles_of({write, read, branch(kEq, 6, 5, 4)}) == 3);
  CHECK(cycles_of({write, read, branch(kNe, 5, 6, 4)}) == 3);
  CHECK(cycles_of({write, read, branch(kLt, 6, 5, 4)}) == 4);
  CHECK(cycles_of({op_imm(kAnd, 5, kCount, 3), write, read, branch(kEq, 6, 0, 4)}) == 4 + 4.0 / 4);
}

TEST_CASE("a plain CPU waits for every load and product, and guesses by direction", "[cpu]") {
  CHECK(cycles_of({op_m(kMul, 5, 7, 8), addi(5, 5, 1)}, kPlain) == 3);
  CHECK(cycles_of({load(kWord, 5, kBase, 0), branch(kEq, 5, kCount, 4)}, kPlain) == 3);
  CHECK(cycles_of({branch(kNe, 0, 0, 8), kNop}, kPlain) == 2);
  CHECK(cycles_of({jal(0, 8), kNop}, kPlain) == 2);
  CHECK(cycles_of({branch(kEq, 0, 0, 8), kNop}, kPlain) == 3);
  CHECK(cycles_of({branch(kNe, 0, 0, -4U)}, kPlain) == 3);
  CHECK(cycles_of({auipc(5, 0), jalr(0, 5, 8)}, kPlain) == 1 + 3);
}

TEST_CASE("a CSR write takes 5 cycles, and an io access 4", "[cpu]") {
  CHECK(cycles_of({csr(kCsrrw, 0, sim::iss::csr::kMscratch, 5)}) == 5);
  CHECK(cycles_of({load(kWord, 5, kDevice, 0)}) == 4);
  CHECK(cycles_of({store(kWord, 5, kDevice, 0)}) == 4);
}

TEST_CASE("a miss is quick, and the pipeline does not wait for stores", "[cpu]") {
  const double miss = cycles_of({load(kWord, 5, kBase, 0), addi(kBase, kBase, 32)}) - 2;
  CHECK(miss == 21);

  // Filling memory byte by byte asks the mem bus for only one line in 16 stores.
  CHECK(cycles_of({store(kByte, 5, kBase, 0), addi(kBase, kBase, 1)}) == 2);

  std::vector<Word> burst(200, kNop);
  for (Word line = 0; line < 16; ++line) burst[line] = store(kWord, 5, kBase, 64 * line);
  CHECK(cycles_of(burst) == burst.size());
}

TEST_CASE("a store reaches RAM soon, even if nothing follows it", "[cpu]") {
  Code code = begin_program();
  code.emit({lui(kBase, kDataBase), addi(5, 0, 0x5A), store(kByte, 5, kBase, 0), jal(0, -4U)});
  Lockstep lockstep{end_program(code), {}};
  std::uint8_t& target = lockstep.rtl.ram[kDataBase - kRamBase];
  target = 0;
  lockstep.rtl.resume();
  lockstep.rtl.run(600);
  CHECK(target == 0x5A);
}

}  // namespace
}  // namespace cpu_test
