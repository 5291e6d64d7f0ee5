// The whole instruction set, one recorded step at a time. run.cpp has the fast loop.
#include "sim/iss/hart.hpp"

#include <cstring>

#include "gen/regs.hpp"
#include "sim/iss/semantics.hpp"

namespace sim::iss {
namespace {

std::uint32_t low_bytes(std::uint32_t value, unsigned bytes) {
  return value & (~0U >> (32 - 8 * bytes));
}

Retired as_retired(const Retirement& record) {
  Retired retired{.pc = record.pc, .instruction = record.instruction, .rd = record.rd};
  retired.value = record.rd_value;
  if (record.load) retired.address = record.load->address;
  if (const auto& store = record.store) {
    retired.strobe = strobe_of(store->address, store->bytes);
    retired.address = store->address;
    retired.value = store->value << 8 * (store->address % 4);
  }
  if (record.trap) {
    retired.trap = true;
    retired.address = record.trap->value;
    retired.value = record.trap->cause;
  }
  return retired;
}

}  // namespace

Hart::Hart(Bus& bus, std::span<std::uint8_t> ram, const Build& build)
    : bus_(bus), ram_(ram), timing_(build), decoded_(kDecodedSize) {
  reset();
}

void Hart::reset() {
  x_ = {};
  restart();
}

void Hart::restart() {
  trail_ = {};
  pc_ = regs::boot_rom::kBase;
  csrs_ = CsrFile(counts_);
  crash_watch_ = {};
  sleeping_ = false;
  empty_caches();
}

Retirement Hart::step() {
  Retirement record;
  record.pc = pc_;
  record.next_pc = pc_ + 4;
  if (const auto word = fetch()) {
    Instruction& instruction = decoded_[pc_ / 4 % kDecodedSize];
    if (instruction.word != *word) instruction = timing_.priced(decode(*word));
    record.instruction = *word;
    counts_.cycles =
        timing_.issue(timing_.fetch(counts_.cycles, pc_ - regs::ram::kBase), instruction);
    record.trap = execute(instruction, record);
  } else {
    record.trap = Trap{cause::kFetchFault, pc_};
  }

  if (record.trap) {
    record.next_pc = enter_trap(*record.trap);
  } else {
    ++counts_.instructions;
    trail_.add(record.pc);
  }
  pc_ = record.next_pc;
  if (listener_) listener_(as_retired(record));
  return record;
}

void Hart::take_interrupt(std::uint32_t cause) {
  const Retired record{.trap = true, .pc = pc_, .value = cause};
  pc_ = enter_trap({cause, 0});
  if (listener_) listener_(record);
}

// Returns the handler's address.
std::uint32_t Hart::enter_trap(const Trap& trap) {
  counts_.cycles += Timing::kRedirect;
  crash_watch_.note(trap, pc_, counts_.instructions);
  if (on_trap) on_trap(trap);
  return csrs_.enter_trap(trap, pc_);
}

std::optional<Trap> Hart::execute(const Instruction& instruction, Retirement& record) {
  using enum Op;
  const Op op = instruction.op;
  const std::uint32_t a = x_[instruction.rs1];
  const std::uint32_t b = x_[instruction.rs2];
  const std::uint32_t immediate = instruction.immediate;

  if (op >= kAdd && op <= kRemu) {
    write_result(instruction, compute(op, a, b + immediate), record);
    return std::nullopt;
  }
  if (op >= kBeq && op <= kBgeu) {
    const bool taken = is_taken(op, a, b);
    counts_.cycles = timing_.branch(counts_.cycles, instruction, pc_ - regs::ram::kBase, taken);
    return jump(pc_ + (taken ? immediate : 4), record);
  }
  if (is_load(op)) return load(instruction, record);
  if (op >= kSb && op <= kSw) return store(instruction, record);
  if (op >= kCsrWrite && op <= kCsrClear) return access_csr(instruction, record);

  switch (op) {
    case kAuipc: write_result(instruction, pc_ + immediate, record); return std::nullopt;
    case kJal:
    case kJalr: {
      const std::uint32_t target = op == kJal ? pc_ + immediate : (a + immediate) & ~1U;
      counts_.cycles +=
          timing_.jump(instruction, pc_ - regs::ram::kBase, target - regs::ram::kBase);
      const auto trap = jump(target, record);
      if (!trap) write_result(instruction, pc_ + 4, record);
      return trap;
    }
    case kMret: counts_.cycles += Timing::kRedirect; return jump(csrs_.leave_trap(), record);
    case kWfi: sleeping_ = true; return std::nullopt;
    case kFence:
      if (is_fence_i(instruction)) counts_.cycles += timing_.empty_caches();
      return std::nullopt;
    case kEcall: return Trap{cause::kEnvironmentCall, 0};
    case kEbreak: return Trap{cause::kBreakpoint, 0};
    default: return Trap{cause::kIllegalInstruction, instruction.word};
  }
}

std::optional<Trap> Hart::jump(std::uint32_t target, Retirement& record) {
  if (target % 4 != 0) return Trap{cause::kFetchMisaligned, target};
  record.next_pc = target;
  return std::nullopt;
}

std::optional<Trap> Hart::load(const Instruction& instruction, Retirement& record) {
  const std::uint32_t address = x_[instruction.rs1] + instruction.immediate;
  const unsigned bytes = width_of(instruction.op);
  if (address % bytes != 0) return Trap{cause::kLoadMisaligned, address};

  std::uint32_t value = 0;
  if (const std::uint8_t* memory = in_ram(address)) {
    std::memcpy(&value, memory, bytes);
    counts_.cycles = timing_.load(counts_.cycles, address - regs::ram::kBase);
  } else if (const auto answer = bus_.read(address, bytes)) {
    value = low_bytes(*answer, bytes);
  } else {
    return Trap{cause::kLoadFault, address};
  }
  record.load = {address, bytes, value};
  write_result(instruction, extend(instruction.op, value), record);
  return std::nullopt;
}

std::optional<Trap> Hart::store(const Instruction& instruction, Retirement& record) {
  const std::uint32_t address = x_[instruction.rs1] + instruction.immediate;
  const unsigned bytes = width_of(instruction.op);
  if (address % bytes != 0) return Trap{cause::kStoreMisaligned, address};

  const std::uint32_t value = low_bytes(x_[instruction.rs2], bytes);
  if (std::uint8_t* memory = in_ram(address)) {
    std::memcpy(memory, &value, bytes);
    counts_.cycles = timing_.store(counts_.cycles, address - regs::ram::kBase);
  } else if (!bus_.write(address, bytes, value)) {
    return Trap{cause::kStoreFault, address};
  }
  record.store = {address, bytes, value};
  return std::nullopt;
}

std::optional<Trap> Hart::access_csr(const Instruction& instruction, Retirement& record) {
  const Trap illegal{cause::kIllegalInstruction, instruction.word};
  const auto old = csrs_.read(instruction.csr, counts_);
  if (!old) return illegal;

  const bool has_source = instruction.rs2 != 0 || instruction.immediate != 0;
  if (instruction.op == Op::kCsrWrite || has_source) {
    std::uint32_t value = x_[instruction.rs2] + instruction.immediate;
    if (instruction.op == Op::kCsrSet) value = *old | value;
    if (instruction.op == Op::kCsrClear) value = *old & ~value;
    // An instruction that starts or stops minstret is counted as things were before it.
    Counts at = counts_;
    if (instruction.csr == csr::kMcountinhibit) ++at.instructions;
    if (!csrs_.write(instruction.csr, value, at)) return illegal;
    // A write to either half of minstret takes the place of this instruction's own count.
    if (instruction.csr == csr::kMinstret || instruction.csr == csr::kMinstreth) {
      csrs_.skip({.instructions = 1});
    }
  }
  record.timing_dependent = csr::is_timing_dependent(instruction.csr);
  write_result(instruction, *old, record);
  return std::nullopt;
}

std::optional<std::uint32_t> Hart::fetch() {
  const std::uint8_t* memory = in_ram(pc_);
  if (memory == nullptr) return bus_.fetch(pc_);
  std::uint32_t word = 0;
  std::memcpy(&word, memory, sizeof word);
  return word;
}

void Hart::write_result(const Instruction& instruction, std::uint32_t value, Retirement& record) {
  if (instruction.rd == kDiscard) return;
  x_[instruction.rd] = value;
  record.rd = instruction.rd;
  record.rd_value = value;
}

std::uint8_t* Hart::in_ram(std::uint32_t address) const {
  const std::uint32_t offset = address - regs::ram::kBase;
  return offset < ram_.size() ? &ram_[offset] : nullptr;
}

}  // namespace sim::iss
