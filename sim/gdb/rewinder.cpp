#include "sim/gdb/rewinder.hpp"

#include <cstring>

#include "gen/regs.hpp"
#include "sim/gdb/watchpoints.hpp"
#include "sim/halted.hpp"

namespace sim::gdb {
namespace {

// Far more than the pipeline holds.
constexpr std::size_t kLongestOverrun = 64;

// A trap that nothing has followed will simply be taken again, and set the other CSRs as before.
void untrap(Machine& machine) {
  constexpr std::uint32_t kEnabled = 1 << 3, kWasEnabled = 1 << 7;
  const std::uint32_t status = machine.read_csr(iss::csr::kMstatus);
  if ((status & kWasEnabled) != 0) machine.write_csr(iss::csr::kMstatus, status | kEnabled);
}

}  // namespace

void Rewinder::begin(Machine& machine) {
  for (unsigned index = 1; index < x_.size(); ++index) x_[index] = machine.read_x(index);
  ram_.resize(machine.read_bus(regs::system::kRamBytes, 4));
  machine.read_ram(0, ram_);
}

void Rewinder::follow(const Retired& record) {
  if (record.trap) return;
  if (record.rd != 0) x_[record.rd] = record.value;
  if (std::uint8_t* const word = record.strobe != 0 ? word_in_ram(record.address) : nullptr) {
    const std::uint32_t value = stored_value(record);
    std::memcpy(word + record.address % 4, &value, __builtin_popcount(record.strobe));
  }
}

void Rewinder::overrun(const Retired& record) {
  if (!ahead_.empty()) ahead_.back().next_pc = record.pc;
  if (ahead_.size() <= kLongestOverrun) ahead_.push_back({record});
}

void Rewinder::rewind(Machine& machine) {
  if (ahead_.size() > kLongestOverrun) return forget();
  ahead_.back().next_pc = machine.read_pc();
  machine.write_pc(ahead_.front().record.pc);
  for (; ahead_.back().record.trap; ahead_.pop_back()) untrap(machine);
  for (const Overrun& overrun : ahead_) undo(machine, overrun.record);
  while (!ahead_.empty() && can_be_repeated(ahead_.back().record)) ahead_.pop_back();
}

void Rewinder::undo(Machine& machine, const Retired& record) {
  if (record.trap) return;
  if (record.rd != 0) machine.write_x(record.rd, x_[record.rd]);
  if (const std::uint8_t* word = record.strobe != 0 ? word_in_ram(record.address) : nullptr) {
    std::uint32_t before = 0;
    std::memcpy(&before, word, sizeof before);
    machine.write_bus(record.address & ~3U, 4, before);
  }
  if (can_be_repeated(record)) uncount(machine, 1);
}

void Rewinder::step(Machine& machine) {
  // GDB may have sent the program elsewhere.
  if (!ahead_.empty() && ahead_.front().record.pc != machine.read_pc()) forget();
  if (ahead_.empty()) return machine.step();
  const auto [record, next_pc] = ahead_.front();
  ahead_.pop_front();
  if (can_be_repeated(record)) return machine.step();
  if (!record.trap && record.rd != 0) machine.write_x(record.rd, record.value);
  machine.write_pc(next_pc);
}

std::uint8_t* Rewinder::word_in_ram(std::uint32_t address) {
  const std::uint32_t offset = (address & ~3U) - regs::ram::kBase;
  return offset < ram_.size() ? &ram_[offset] : nullptr;
}

bool Rewinder::can_be_repeated(const Retired& record) {
  constexpr std::uint32_t kOpcode = 0x7F, kSystem = 0x73, kWfi = 0x1050'0073;
  if (accesses_memory(record)) return word_in_ram(record.address) != nullptr;
  return !record.trap && ((record.instruction & kOpcode) != kSystem || record.instruction == kWfi);
}

}  // namespace sim::gdb
