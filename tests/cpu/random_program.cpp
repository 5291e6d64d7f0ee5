#include "tests/cpu/random_program.hpp"

#include <random>

#include "sim/iss/csr.hpp"
#include "sim/iss/decode.hpp"
#include "tests/cpu/assembler.hpp"
#include "tests/cpu/rtl_cpu.hpp"

namespace cpu_test {
namespace {

using namespace sim::iss::csr;

// Registers that random instructions read but never write. The two pointers share cache blocks.
constexpr Word kPointer = 2, kRivalPointer = 3, kLoopCount = 4, kFirstFree = 5;
constexpr Word kFarRoutine = kRamBase + 0x8'0000;

class Generator {
 public:
  explicit Generator(unsigned seed) : random_(seed) {}

  sim::Program generate(unsigned pieces) {
    const sim::Segment in_rom = routine(regs::boot_rom::kBase), far = routine(kFarRoutine);
    code_ = begin_program();
    code_.set(kPointer, kDataBase);
    code_.set(kRivalPointer, kDataBase + kCacheBytes);
    enable_interrupts();
    for (unsigned i = 0; i < pieces; ++i) piece(0);
    sim::Program program = end_program(code_);
    program.segments.insert(program.segments.end(), {in_rom, far});
    return program;
  }

 private:
  Word below(Word limit) { return random_() % limit; }
  Word one_of(std::initializer_list<Word> choices) {
    return choices.begin()[below(choices.size())];
  }

  // Mostly from a few, so that neighbouring instructions depend on each other.
  Word free_register() { return kFirstFree + below(below(4) == 0 ? 32 - kFirstFree : 4); }
  Word destination() { return below(16) == 0 ? 0 : free_register(); }
  Word source() { return below(8) == 0 ? below(kFirstFree) : free_register(); }
  Word value() {
    return below(2) == 0 ? random_() >> below(32) : one_of({0, 1, ~0U, 0x8000'0000, 0x7FFF'FFFF});
  }

  sim::Segment routine(Word origin) {
    code_ = Code{origin};
    for (unsigned i = 0; i < 40; ++i) {
      below(3) == 0 ? io_access() : below(2) == 0 ? ram_access() : arithmetic();
    }
    code_.emit(jalr(0, kLink, 0));
    return code_.segment();
  }

  // NOLINTBEGIN(misc-no-recursion): to a depth of two
  void piece(unsigned depth) {
    const Word choice = below(depth < 2 ? 100 : 86);
    if (choice < 32) return arithmetic();
    if (choice < 38) return code_.set(free_register(), value());
    if (choice < 64) return ram_access();
    if (choice < 69) return computed_access();
    if (choice < 70) return store_burst();
    if (choice < 73) return io_access();
    if (choice < 78) return csr_access();
    if (choice < 82) return exception();
    if (choice < 84) return rare_event();
    if (choice < 86) return call();
    if (choice < 97 || depth > 0) return skip(depth);
    loop();
  }

  // A forward branch or jump over pieces that must then leave no trace.
  void skip(unsigned depth) {
    const Word left = source(), right = source();
    if (const Word loaded = one_of({left, right}); loaded >= kFirstFree && below(3) == 0) {
      if (below(2) == 0) code_.emit(store(kWord, one_of({left, right}), kPointer, 0));
      code_.emit(load(kWord, loaded, kPointer, 0));
    }
    const Word start = code_.here();
    code_.emit(kNop);
    for (Word i = below(3); i > 0; --i) piece(depth + 1);
    const Word distance = code_.here() - start;
    const Word condition = one_of({kEq, kNe, kLt, kGe, kLtu, kGeu});
    code_.replace(start, below(5) == 0 ? jal(destination(), distance)
                                       : branch(condition, left, right, distance));
  }

  void loop() {
    code_.emit(addi(kLoopCount, 0, 1 + below(8)));
    const Word start = code_.here();
    for (Word i = below(12); i > 0; --i) piece(1);
    code_.emit(addi(kLoopCount, kLoopCount, -1));
    code_.emit(branch(kNe, kLoopCount, 0, start - code_.here()));
  }
  // NOLINTEND(misc-no-recursion)

  void arithmetic() {
    const Word funct3 = below(8), rd = destination(), rs1 = source(), rs2 = source();
    const Word bits = random_(), alternate = bits & kAlternate;
    const Word shift_kind = funct3 == kSrl ? alternate : 0;
    switch (below(7)) {
      case 0:
      case 1:
        return code_.emit(op(funct3, rd, rs1, rs2) | (funct3 == kAdd ? alternate : shift_kind));
      case 2:
      case 3:
        return code_.emit(funct3 == kSll || funct3 == kSrl
                              ? op_imm(funct3, rd, rs1, bits % 32) | shift_kind
                              : op_imm(funct3, rd, rs1, bits));
      case 4: return code_.emit(op_m(funct3 % 4, rd, rs1, rs2));
      case 5: return code_.emit(op_m(funct3, rd, rs1, rs2));
      default: return code_.emit(funct3 % 2 == 0 ? lui(rd, bits) : auipc(rd, bits));
    }
  }

  // A load or a store of any width, aligned, within `span` bytes around the base.
  void access(Word base, Word span) {
    const Word width = one_of({kByte, kHalf, kWord, kWord, kByteUnsigned, kHalfUnsigned});
    const Word offset = (below(span) - span / 2) & ~0U << width % 4;
    code_.emit(below(2) == 0 ? load(width, destination(), base, offset)
                             : store(width % 4, source(), base, offset));
  }

  void ram_access() {
    const Word base = below(6) == 0 ? kRivalPointer : kPointer;
    access(base, one_of({8, 8, 64, 4096}));
  }

  // The address comes straight from an addition, or from a load.
  void computed_access() {
    const Word base = free_register();
    if (below(2) == 0) {
      code_.emit({op_imm(kAnd, base, source(), 0x3C), op(kAdd, base, base, kPointer)});
    } else {
      code_.emit({store(kWord, kRivalPointer, kPointer, 64), load(kWord, base, kPointer, 64)});
    }
    access(base, 16);
  }

  // More lines than the store queue holds.
  void store_burst() {
    for (Word line = 0; line < 24; ++line) code_.emit(store(kWord, source(), kPointer, 16 * line));
  }

  // Also at the edges of the device, the boot ROM and the RAM, where some of them fault.
  void io_access() {
    const Word base = free_register();
    code_.set(base, one_of({kNoiseBase + 64, kNoiseBase + 64, kNoiseBase, regs::boot_rom::kBase,
                            kRamBase + kRamBytes, kRamBase - 16, kDataBase + kRamBytes, 0}));
    access(base, 16);
  }

  void csr_access() {
    const Word kind = one_of({kCsrrw, kCsrrs, kCsrrc, kCsrrwi, kCsrrsi, kCsrrci});
    const Word number = one_of({kMstatus, kMisa, kMie, kMscratch, kMepc, kMcause, kMtval, kMip,
                                kMcycle, kMcycleh, kMinstret, kMinstreth, kCycle, kInstret,
                                kInstreth, kMhartid, kMstatush, kMcountinhibit, kTime});
    const Word rd = destination();
    code_.emit(csr(kind, rd, number, below(3) == 0 ? 0 : source()));
    if (below(4) == 0) enable_interrupts();
  }

  void enable_interrupts() {
    const Word all = free_register();
    code_.emit({addi(all, 0, -1), csr(kCsrrs, 0, kMie, all), csr(kCsrrsi, 0, kMstatus, 8)});
  }

  void exception() {
    const Word rd = destination(), other = source(), base = free_register();
    switch (below(8)) {
      case 0: return code_.emit(one_of({kEcall, kEbreak}));
      case 1: return code_.emit(load(one_of({kHalf, kWord}), rd, kPointer, 1 + below(3)));
      case 2: return code_.emit(store(one_of({kHalf, kWord}), other, kPointer, 1 + below(3)));
      case 3: return code_.emit(jal(rd, one_of({6, -6U})));
      case 4: return code_.emit(branch(kLt, other, base, one_of({6, -6U})));
      case 5: return code_.emit({auipc(base, 0), jalr(rd, base, 8 + below(4))});
      case 6:
        code_.set(base, one_of({0, kNoiseBase, kRamBase + kRamBytes, kRamBase - 4}));
        return code_.emit(jalr(kLink, base, 0));
      default: return code_.emit(illegal_instruction());
    }
  }

  Word illegal_instruction() {
    while (true) {
      const Word word = random_() | 3;
      if (sim::iss::decode(word).op == sim::iss::Op::kIllegal) return word;
    }
  }

  void rare_event() {
    switch (below(5)) {
      case 0: enable_interrupts(); return code_.emit(kWfi);
      case 1: return code_.emit(kFence | (random_() & 0xF00F'8F80));  // with its unused fields set
      case 2: return code_.emit(csr(below(2) == 0 ? kCsrrsi : kCsrrci, 0, kMtvec, below(4)));
      default: return modify_code();
    }
  }

  // Rewrites an instruction that is in the cache or the pipeline, differently on each turn of a
  // loop.
  void modify_code() {
    const Word address = kFirstFree, word = kFirstFree + 1, count = kFirstFree + 2;
    const Word gap = below(10);
    code_.set(word, addi(free_register(), 0, 0x100));
    code_.emit({op_imm(kSll, count, kLoopCount, 20), op(kXor, word, word, count), auipc(address, 0),
                store(kWord, word, address, 4 * (3 + gap)), kFenceI});
    for (Word i = 0; i <= gap; ++i) code_.emit(kNop);
  }

  // Both routines share cache blocks with each other and with the trap handler.
  void call() {
    const Word base = free_register();
    code_.set(base, one_of({regs::boot_rom::kBase, kFarRoutine}));
    code_.emit(jalr(kLink, base, 0));
  }

  std::mt19937 random_;
  Code code_{kRamBase};
};

}  // namespace

sim::Program random_program(unsigned seed, unsigned pieces) {
  return Generator{seed}.generate(pieces);
}

}  // namespace cpu_test
