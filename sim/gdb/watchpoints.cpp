#include "sim/gdb/watchpoints.hpp"

#include <algorithm>

#include "sim/iss/decode.hpp"
#include "sim/iss/semantics.hpp"

namespace sim::gdb {

bool accesses_memory(const Retired& record) {
  constexpr std::uint32_t kOpcode = 0x7F, kLoad = 0x03;
  return !record.trap && (record.strobe != 0 || (record.instruction & kOpcode) == kLoad);
}

bool Watchpoints::add(const Watchpoint& watchpoint) {
  const bool in_one_word = watchpoint.address % 4 + std::uint64_t{watchpoint.bytes} <= 4 &&
                           (all_.empty() || all_.front().address / 4 == watchpoint.address / 4);
  if (room_ == Room::kOneWord && !in_one_word) return false;
  all_.push_back(watchpoint);
  return true;
}

std::optional<Watchpoint> Watchpoints::hit_by(const Retired& record) const {
  using enum Watchpoint::Kind;
  if (!accesses_memory(record)) return std::nullopt;
  const std::uint64_t end = record.address + (std::uint64_t{1} << (record.instruction >> 12 & 3));
  for (const auto& [kind, address, bytes] : all_) {
    const bool overlaps = address < end && record.address < std::uint64_t{address} + bytes;
    if (overlaps && kind != (record.strobe != 0 ? kRead : kWrite)) {
      return Watchpoint{kind, std::max(address, record.address), 1};
    }
  }
  return std::nullopt;
}

std::optional<Watchpoint> Watchpoints::about_to_be_hit(DebugPort& cpu) const try {
  if (empty()) return std::nullopt;
  Retired access{.instruction = cpu.read_bus(cpu.read_pc(), 4)};
  const iss::Instruction instruction = iss::decode(access.instruction);
  const bool stores = instruction.op >= iss::Op::kSb && instruction.op <= iss::Op::kSw;
  if (!stores && !iss::is_load(instruction.op)) return std::nullopt;
  access.address = cpu.read_x(instruction.rs1) + instruction.immediate;
  access.strobe = stores ? strobe_of(access.address, iss::width_of(instruction.op)) : 0;
  return hit_by(access);
} catch (const AccessError&) {
  return std::nullopt;  // there is no instruction
}

}  // namespace sim::gdb
