// The hart at full speed: a tight loop for the common instructions, and step() for the rest.
#include <cstring>

#include "gen/regs.hpp"
#include "sim/iss/hart.hpp"
#include "sim/iss/semantics.hpp"

namespace sim::iss {
namespace {

// The state that the loop works on, apart from the Hart so that it can live in host registers.
// Each operation returns false, having changed nothing, if it needs step().
struct PlainState {
  std::uint32_t* x;
  std::uint8_t* ram;
  std::uint32_t ram_size;
  std::uint32_t watch_offset;
  std::uint32_t pc_offset;  // from the base of RAM
  Timing& timing;
  Timing::Clock clock;

  template <Op op>
  bool arithmetic(const Instruction& i) {
    x[i.rd] = compute(op, x[i.rs1], x[i.rs2] + i.immediate);
    return next(i);
  }

  bool auipc(const Instruction& i) {
    x[i.rd] = regs::ram::kBase + pc_offset + i.immediate;
    return next(i);
  }

  bool jump_and_link(const Instruction& i, std::uint32_t target_offset) {
    const std::uint32_t from = pc_offset;
    if (!jump(i, target_offset)) return false;
    clock += timing.jump(i, from, target_offset);
    x[i.rd] = regs::ram::kBase + from + 4;
    return true;
  }

  template <Op op>
  bool branch(const Instruction& i) {
    return is_taken(op, x[i.rs1], x[i.rs2]) ? branch_by<true>(i, i.immediate)
                                            : branch_by<false>(i, 4);
  }

  template <bool taken>
  bool branch_by(const Instruction& i, std::uint32_t distance) {
    const std::uint32_t from = pc_offset;
    if (!jump(i, from + distance)) return false;
    clock = timing.branch(clock, i, from, taken);
    return true;
  }

  template <Op op>
  bool load(const Instruction& i) {
    const std::uint32_t offset = offset_of(i);
    if (offset >= ram_size || offset % width_of(op) != 0) return false;
    std::uint32_t value = 0;
    std::memcpy(&value, ram + offset, width_of(op));
    x[i.rd] = extend(op, value);
    next(i);
    clock = timing.load(clock, offset);
    return true;
  }

  template <Op op>
  bool store(const Instruction& i) {
    const std::uint32_t offset = offset_of(i);
    if (offset >= ram_size || offset % width_of(op) != 0 || offset == watch_offset) return false;
    std::memcpy(ram + offset, &x[i.rs2], width_of(op));
    next(i);
    clock = timing.store(clock, offset);
    return true;
  }

  std::uint32_t offset_of(const Instruction& i) const {
    return x[i.rs1] + i.immediate - regs::ram::kBase;
  }

  bool next(const Instruction& i) { return jump(i, pc_offset + 4); }

  bool jump(const Instruction& i, std::uint32_t target_offset) {
    if (target_offset % 4 != 0) return false;
    clock = timing.issue(timing.fetch(clock, pc_offset), i);
    pc_offset = target_offset;
    return true;
  }

  [[gnu::always_inline]] bool execute(const Instruction& i) {
    using enum Op;
    switch (i.op) {
      case kAdd: return arithmetic<kAdd>(i);
      case kSub: return arithmetic<kSub>(i);
      case kSll: return arithmetic<kSll>(i);
      case kSlt: return arithmetic<kSlt>(i);
      case kSltu: return arithmetic<kSltu>(i);
      case kXor: return arithmetic<kXor>(i);
      case kSrl: return arithmetic<kSrl>(i);
      case kSra: return arithmetic<kSra>(i);
      case kOr: return arithmetic<kOr>(i);
      case kAnd: return arithmetic<kAnd>(i);
      case kMul: return arithmetic<kMul>(i);
      case kMulh: return arithmetic<kMulh>(i);
      case kMulhsu: return arithmetic<kMulhsu>(i);
      case kMulhu: return arithmetic<kMulhu>(i);
      case kDiv: return arithmetic<kDiv>(i);
      case kDivu: return arithmetic<kDivu>(i);
      case kRem: return arithmetic<kRem>(i);
      case kRemu: return arithmetic<kRemu>(i);
      case kAuipc: return auipc(i);
      case kJal: return jump_and_link(i, pc_offset + i.immediate);
      case kJalr: return jump_and_link(i, offset_of(i) & ~1U);
      case kBeq: return branch<kBeq>(i);
      case kBne: return branch<kBne>(i);
      case kBlt: return branch<kBlt>(i);
      case kBge: return branch<kBge>(i);
      case kBltu: return branch<kBltu>(i);
      case kBgeu: return branch<kBgeu>(i);
      case kLb: return load<kLb>(i);
      case kLh: return load<kLh>(i);
      case kLw: return load<kLw>(i);
      case kLbu: return load<kLbu>(i);
      case kLhu: return load<kLhu>(i);
      case kSb: return store<kSb>(i);
      case kSh: return store<kSh>(i);
      case kSw: return store<kSw>(i);
      default: return false;
    }
  }
};

}  // namespace

[[gnu::flatten]] void Hart::run_plain(std::uint32_t watch) {
  const std::uint64_t deadline = deadline_;
  PlainState state{.x = x_.data(),
                   .ram = ram_.data(),
                   .ram_size = static_cast<std::uint32_t>(ram_.size()),
                   .watch_offset = watch - regs::ram::kBase,
                   .pc_offset = pc_ - regs::ram::kBase,
                   .timing = timing_,
                   .clock = counts_.cycles};
  const Instruction* const decoded = decoded_.data();
  std::uint64_t retired = trail_.count;

  while (state.clock < deadline && state.pc_offset < state.ram_size) {
    std::uint32_t word = 0;
    std::memcpy(&word, state.ram + state.pc_offset, sizeof word);
    const std::uint32_t pc = regs::ram::kBase + state.pc_offset;
    const Instruction& instruction = decoded[state.pc_offset / 4 % kDecodedSize];
    if (instruction.word != word || !state.execute(instruction)) [[unlikely]] {
      break;
    }
    trail_.pcs[retired++ % Trail::kLength] = pc;
  }

  pc_ = regs::ram::kBase + state.pc_offset;
  counts_.cycles = state.clock;
  counts_.instructions += retired - trail_.count;
  trail_.count = retired;
}

std::optional<std::uint32_t> Hart::run(std::uint64_t deadline, std::optional<std::uint32_t> watch) {
  // Only step() can enable an interrupt or start a sleep, so run_plain() need not look for either.
  for (deadline_ = deadline; counts_.cycles < deadline_;) {
    if (asleep()) {
      counts_.cycles = deadline_;
      break;
    }
    sleeping_ = false;
    if (const auto cause = pending_interrupt()) {
      take_interrupt(*cause);
      continue;
    }

    if (!listener_) run_plain(watch.value_or(0));
    if (counts_.cycles >= deadline_) break;
    const Retirement record = step();
    if (record.store && record.store->address == watch) return record.store->value;
  }
  return std::nullopt;
}

}  // namespace sim::iss
