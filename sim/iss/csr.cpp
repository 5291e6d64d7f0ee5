#include "sim/iss/csr.hpp"

#include <algorithm>

namespace sim::iss {
namespace {

constexpr std::uint32_t kStatusMie = 1U << 3;
constexpr std::uint32_t kStatusMpie = 1U << 7;
constexpr std::uint32_t kStatusMachineMode = 3U << 11;
constexpr std::uint32_t kRv32im = 1U << 30 | 1U << ('I' - 'A') | 1U << ('M' - 'A');
constexpr std::uint32_t kVectored = 1;
constexpr std::uint32_t kInhibitCycle = 1U << 0, kInhibitInstret = 1U << 2;

std::uint32_t low(std::uint64_t count) { return static_cast<std::uint32_t>(count); }
std::uint32_t high(std::uint64_t count) { return static_cast<std::uint32_t>(count >> 32); }
std::uint64_t join(std::uint32_t upper, std::uint32_t lower) {
  return std::uint64_t{upper} << 32 | lower;
}

// The counters and their selectors come in groups of 32. Those from the fourth on are always 0.
bool is_spare(unsigned number, std::initializer_list<unsigned> groups) {
  return std::ranges::any_of(groups, [=](unsigned first) { return number - first - 3 < 29; });
}

bool is_spare_in_machine_mode(unsigned number) {
  return is_spare(number, {csr::kMcycle, csr::kMcycleh, csr::kMcountinhibit});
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
    case kMcountinhibit:
      return (mcycle_.inhibited() ? kInhibitCycle : 0) |
             (minstret_.inhibited() ? kInhibitInstret : 0);
    case kMscratch: return mscratch_;
    case kMepc: return mepc_;
    case kMcause: return mcause_;
    case kMtval: return mtval_;
    case kMip: return mip_;
    case kMcycle:
    case kCycle: return low(mcycle_.at(now.cycles));
    case kMcycleh:
    case kCycleh: return high(mcycle_.at(now.cycles));
    case kMinstret:
    case kInstret: return low(minstret_.at(now.instructions));
    case kMinstreth:
    case kInstreth: return high(minstret_.at(now.instructions));
    case kTime: return low(now.cycles + time_ahead_);
    case kTimeh: return high(now.cycles + time_ahead_);
    case kMstatush:
    case kMvendorid:
    case kMarchid:
    case kMimpid:
    case kMhartid:
    case kMconfigptr: return 0;
    default:
      if (is_spare_in_machine_mode(number) || is_spare(number, {kCycle, kCycleh})) return 0;
      return std::nullopt;
  }
}

bool CsrFile::write(unsigned number, std::uint32_t value, const Counts& now) {
  using namespace csr;
  const std::uint64_t cycles = mcycle_.at(now.cycles);
  const std::uint64_t retired = minstret_.at(now.instructions);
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
    case kMcycle: mcycle_.set(join(high(cycles), value), now.cycles); break;
    case kMcycleh: mcycle_.set(join(value, low(cycles)), now.cycles); break;
    case kMinstret: minstret_.set(join(high(retired), value), now.instructions); break;
    case kMinstreth: minstret_.set(join(value, low(retired)), now.instructions); break;
    case kMcountinhibit:
      mcycle_.inhibit((value & kInhibitCycle) != 0, now.cycles);
      minstret_.inhibit((value & kInhibitInstret) != 0, now.instructions);
      break;
    case kMisa:
    case kMstatush:
    case kMip: break;  // no bit of these can be changed
    default: return is_spare_in_machine_mode(number);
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
