#include "sim/iss/csr.hpp"

namespace sim::iss {
namespace {

constexpr std::uint32_t kStatusMie = 1U << 3;
constexpr std::uint32_t kStatusMpie = 1U << 7;
constexpr std::uint32_t kStatusMachineMode = 3U << 11;
constexpr std::uint32_t kRv32im = 1U << 30 | 1U << ('I' - 'A') | 1U << ('M' - 'A');
constexpr std::uint32_t kVectored = 1;

std::uint32_t low(std::uint64_t count) { return static_cast<std::uint32_t>(count); }
std::uint32_t high(std::uint64_t count) { return static_cast<std::uint32_t>(count >> 32); }
std::uint64_t join(std::uint32_t upper, std::uint32_t lower) {
  return std::uint64_t{upper} << 32 | lower;
}

}  // namespace

std::optional<std::uint32_t> CsrFile::read(unsigned number, const Counts& now) const {
  using namespace csr;
  switch (number) {
    case kMstatus:
      return kStatusMachineMode | (enabled_ ? kStatusMie : 0) | (was_enabled_ ? kStatusMpie : 0);
    case kMisa: return kRv32im;
    case kMie: return mie_;
    case kMtvec: return mtvec_;
    case kMscratch: return mscratch_;
    case kMepc: return mepc_;
    case kMcause: return mcause_;
    case kMtval: return mtval_;
    case kMip: return mip_;
    case kMcycle:
    case kCycle: return low(now.cycles - zero_.cycles);
    case kMcycleh:
    case kCycleh: return high(now.cycles - zero_.cycles);
    case kMinstret:
    case kInstret: return low(now.instructions - zero_.instructions);
    case kMinstreth:
    case kInstreth: return high(now.instructions - zero_.instructions);
    case kMstatush:
    case kMvendorid:
    case kMarchid:
    case kMimpid:
    case kMhartid:
    case kMconfigptr: return 0;
    default: return std::nullopt;
  }
}

bool CsrFile::write(unsigned number, std::uint32_t value, const Counts& now) {
  using namespace csr;
  const std::uint64_t cycles = now.cycles - zero_.cycles;
  const std::uint64_t retired = now.instructions - zero_.instructions;
  switch (number) {
    case kMstatus:
      enabled_ = (value & kStatusMie) != 0;
      was_enabled_ = (value & kStatusMpie) != 0;
      break;
    case kMie: mie_ = value & (kSoftwareBit | kTimerBit | kExternalBit); break;
    case kMtvec:
      if ((value & 3) <= kVectored) mtvec_ = value;
      break;
    case kMscratch: mscratch_ = value; break;
    case kMepc: mepc_ = value & ~3U; break;
    case kMcause: mcause_ = value; break;
    case kMtval: mtval_ = value; break;
    case kMcycle: zero_.cycles = now.cycles - join(high(cycles), value); break;
    case kMcycleh: zero_.cycles = now.cycles - join(value, low(cycles)); break;
    case kMinstret: zero_.instructions = now.instructions - join(high(retired), value); break;
    case kMinstreth: zero_.instructions = now.instructions - join(value, low(retired)); break;
    case kMisa:
    case kMstatush:
    case kMip: break;  // no bit of these can be changed
    default: return false;
  }
  return true;
}

std::uint32_t CsrFile::enter_trap(const Trap& trap, std::uint32_t pc) {
  was_enabled_ = enabled_;
  enabled_ = false;
  mepc_ = pc;
  mcause_ = trap.cause;
  mtval_ = trap.value;
  const bool vectored = (mtvec_ & kVectored) != 0 && (trap.cause & cause::kInterrupt) != 0;
  return (mtvec_ & ~3U) + (vectored ? 4 * (trap.cause & ~cause::kInterrupt) : 0);
}

std::uint32_t CsrFile::leave_trap() {
  enabled_ = was_enabled_;
  was_enabled_ = true;
  return mepc_;
}

}  // namespace sim::iss
