#include "host/board/bridged_cpu.hpp"

#include <fmt/core.h>

#include <stdexcept>
#include <utility>

#include "gen/regs.hpp"
#include "host/support/stopwatch.hpp"

namespace host::board {
namespace {

using Access = BridgeCommand::Operation;

constexpr BridgeCommand kHaltCommand{Access::kControl, true, 0, 1};

Access bus_access(unsigned bytes) {
  return bytes == 1 ? Access::kByte : bytes == 2 ? Access::kHalf : Access::kWord;
}

}  // namespace

void BridgedCpu::halt() {
  if (halted_) return;
  ask(kHaltCommand);
  const Stopwatch waited;
  for (BridgeReply now = status(); !now.halted; now = status()) {
    if (waited.seconds() < line_.timeout()) continue;
    throw std::runtime_error(fmt::format(
        "{}: the CPU cannot halt. At pc {:#010x} it waits for the SDRAM", line_.name(), now.data));
  }
  halted_ = true;
}

void BridgedCpu::resume_until(const Catches& catches) {
  std::uint32_t bits = 0;
  for (const bool bit :
       {catches.code_in_ram, catches.stores, catches.loads, catches.ebreak, false}) {
    bits = bits << 1 | (bit ? 1 : 0);
  }
  change({Access::kControl, true, catches.address, bits});
  halted_ = false;
}

// The on-screen debugger does it, whenever the debug port does not overrule that.
void BridgedCpu::reset() {
  namespace reg = regs::debugger;
  constexpr std::uint32_t kInReset = 6;
  write_bus(reg::kWatchdog, 4, 0);
  write_bus(reg::kControl, 4, 0);
  write_bus(reg::kState, 4, reg::kStateOpen.mask | reg::kStateMode.put(kInReset));
  resume();
  halt();
  write_bus(reg::kState, 4, 0);
}

void BridgedCpu::step() { change({Access::kStep}); }
std::uint32_t BridgedCpu::read_pc() { return read({Access::kPc}); }
void BridgedCpu::write_pc(std::uint32_t value) { change({Access::kPc, true, 0, value}); }

std::uint32_t BridgedCpu::read_x(unsigned index) {
  if (index == 0) {  // GDB asks for all, in order
    std::vector<BridgeCommand> all(32);
    for (unsigned n = 0; n < all.size(); ++n) all[n] = {Access::kRegister, false, n};
    read_ahead(all);
  }
  return read({Access::kRegister, false, index});
}

void BridgedCpu::write_x(unsigned index, std::uint32_t value) {
  change({Access::kRegister, true, index, value});
}
std::uint32_t BridgedCpu::read_csr(unsigned number) { return read({Access::kCsr, false, number}); }
void BridgedCpu::write_csr(unsigned number, std::uint32_t value) {
  change({Access::kCsr, true, number, value});
}

std::uint32_t BridgedCpu::read_bus(std::uint32_t address, unsigned bytes) {
  return read({bus_access(bytes), false, address});
}

void BridgedCpu::write_bus(std::uint32_t address, unsigned bytes, std::uint32_t value) {
  const BridgeCommand command{bus_access(bytes), true, address, value};
  if (!in_ram(address)) return change(command);
  ahead_.clear();
  unsent_.push_back(command);
}

// Reading a device may change it, so only RAM is read ahead.
void BridgedCpu::expect_reads(std::uint32_t address, std::uint32_t bytes) {
  std::vector<BridgeCommand> words;
  for (std::uint32_t skipped = -address % 4; skipped + 4 <= bytes && in_ram(address + skipped);
       skipped += 4) {
    words.push_back({Access::kWord, false, address + skipped});
  }
  read_ahead(words);
}

bool BridgedCpu::in_ram(std::uint32_t address) {
  if (ram_bytes_ == 0) ram_bytes_ = read_bus(regs::system::kRamBytes, 4);
  return address - regs::ram::kBase < ram_bytes_;
}

std::uint32_t BridgedCpu::read(const BridgeCommand& command) {
  const auto known = ahead_.extract(command);
  const BridgeReply reply = known ? known.mapped() : ask(command);
  if (reply.refused)
    throw sim::AccessError(fmt::format("the CPU refuses an access at {:#x}", command.address));
  return reply.data;
}

void BridgedCpu::change(const BridgeCommand& command) {
  ahead_.clear();
  read(command);
}

void BridgedCpu::read_ahead(const std::vector<BridgeCommand>& commands) {
  const std::vector<BridgeReply> replies = exchange(commands);
  for (std::size_t index = 0; index < commands.size(); ++index)
    ahead_[commands[index]] = replies[index];
}

BridgeReply BridgedCpu::ask(const BridgeCommand& command) { return exchange({command}).front(); }

std::vector<BridgeReply> BridgedCpu::exchange(const std::vector<BridgeCommand>& commands) {
  std::vector<BridgeCommand> all = std::exchange(unsent_, {});
  all.insert(all.end(), commands.begin(), commands.end());
  const std::vector<BridgeReply> replies = line_.exchange(all);
  return {replies.end() - std::ssize(commands), replies.end()};
}

}  // namespace host::board
