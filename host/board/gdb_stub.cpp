#include "host/board/gdb_stub.hpp"

#include <cstddef>

#include "gen/regs.hpp"
#include "runtime/packed_image.hpp"
#include "sim/iss/csr.hpp"

namespace host::board {
namespace {

using sim::gdb::Watchpoint;
using sim::gdb::Watchpoints;

constexpr std::uint32_t kEbreak = 0x0010'0073;

}  // namespace

GdbStub::GdbStub()
    : Dialogue(sim::gdb::Breakpoints(kEbreak), Watchpoints(Watchpoints::Room::kOneWord)) {}

std::string GdbStub::poll(BridgedCpu& cpu) {
  const BridgeReply status = cpu.status();
  if (state_ != State::kRunning || !(status.halted || status.crashed)) return {};
  halt(cpu);
  if (status.crashed) return report(sim::gdb::signal_of(cpu.read_csr(sim::iss::csr::kMcause)));
  if (unpacking_) {
    cpu.step();
    cpu.step();
  }
  if (booting_ || unpacking_) return go(cpu);

  const std::uint32_t pc = cpu.read_pc();
  if (breakpoints_.contains(pc) || cpu.read_bus(pc, 4) == kEbreak)
    return report(sim::gdb::Signal::kTrap);
  if (const auto hit = watchpoints_.about_to_be_hit(cpu)) return report(*hit);
  cpu.step();  // it touches other bytes of the watched word
  return go(cpu);
}

std::optional<Watchpoint> GdbStub::stop(BridgedCpu& cpu) {
  if (holding()) return std::nullopt;
  cpu.halt();
  breakpoints_.lift(cpu);
  // A trap changes no register, so this is the scene of the crash.
  if (cpu.status().crashed) cpu.write_pc(cpu.read_csr(sim::iss::csr::kMepc));
  return std::nullopt;
}

std::string GdbStub::go(BridgedCpu& cpu) {
  using runtime::PackedHeader;
  const std::uint32_t pc = cpu.read_pc();
  const auto is_in_unpacker = [&](std::uint32_t base) {
    return pc - base < PackedHeader::kMostCodeBytes &&
           cpu.read_bus(base + offsetof(PackedHeader, magic), 4) == PackedHeader::kMagic;
  };
  booting_ = pc - regs::boot_rom::kBase < regs::boot_rom::kSize;
  unpacking_ = is_in_unpacker(regs::ram::kBase) || is_in_unpacker(PackedHeader::kCopy);
  Catches catches{.ebreak = true, .code_in_ram = booting_};
  if (unpacking_) {
    catches.address = PackedHeader::kCopy + offsetof(PackedHeader, entry);
    catches.loads = true;
  } else if (!booting_) {
    breakpoints_.plant(cpu);
    for (const Watchpoint& watchpoint : watchpoints_.all()) {
      catches.address = watchpoint.address;
      catches.loads |= watchpoint.kind != Watchpoint::Kind::kWrite;
      catches.stores |= watchpoint.kind != Watchpoint::Kind::kRead;
    }
  }
  cpu.resume_until(catches);
  state_ = State::kRunning;
  return {};
}

void GdbStub::let_go(BridgedCpu& cpu) { cpu.resume(); }

}  // namespace host::board
