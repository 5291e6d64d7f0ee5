// The machine-mode control and status registers, and what a trap does to them.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

namespace sim::iss {

namespace csr {
inline constexpr unsigned kMstatus = 0x300;
inline constexpr unsigned kMisa = 0x301;
inline constexpr unsigned kMie = 0x304;
inline constexpr unsigned kMtvec = 0x305;
inline constexpr unsigned kMstatush = 0x310;
inline constexpr unsigned kMcountinhibit = 0x320;
inline constexpr unsigned kMscratch = 0x340;
inline constexpr unsigned kMepc = 0x341;
inline constexpr unsigned kMcause = 0x342;
inline constexpr unsigned kMtval = 0x343;
inline constexpr unsigned kMip = 0x344;
inline constexpr unsigned kMcycle = 0xB00;
inline constexpr unsigned kMinstret = 0xB02;
inline constexpr unsigned kMcycleh = 0xB80;
inline constexpr unsigned kMinstreth = 0xB82;
inline constexpr unsigned kCycle = 0xC00;
inline constexpr unsigned kTime = 0xC01;
inline constexpr unsigned kInstret = 0xC02;
inline constexpr unsigned kCycleh = 0xC80;
inline constexpr unsigned kTimeh = 0xC81;
inline constexpr unsigned kInstreth = 0xC82;
inline constexpr unsigned kMvendorid = 0xF11;
inline constexpr unsigned kMarchid = 0xF12;
inline constexpr unsigned kMimpid = 0xF13;
inline constexpr unsigned kMhartid = 0xF14;
inline constexpr unsigned kMconfigptr = 0xF15;

// Those that hold state of their own.
inline constexpr std::array kSaved = {kMstatus, kMie,      kMtvec,     kMscratch,
                                      kMepc,    kMcause,   kMtval,     kMcycle,
                                      kMcycleh, kMinstret, kMinstreth, kMcountinhibit};

// Whether the value depends on how many clocks things took.
constexpr bool is_timing_dependent(unsigned number) {
  return number == kMcycle || number == kMcycleh || number == kCycle || number == kCycleh ||
         number == kTime || number == kTimeh || number == kMip;
}
}  // namespace csr

// Values of mcause.
namespace cause {
inline constexpr std::uint32_t kFetchMisaligned = 0;
inline constexpr std::uint32_t kFetchFault = 1;
inline constexpr std::uint32_t kIllegalInstruction = 2;
inline constexpr std::uint32_t kBreakpoint = 3;
inline constexpr std::uint32_t kLoadMisaligned = 4;
inline constexpr std::uint32_t kLoadFault = 5;
inline constexpr std::uint32_t kStoreMisaligned = 6;
inline constexpr std::uint32_t kStoreFault = 7;
inline constexpr std::uint32_t kEnvironmentCall = 11;
inline constexpr std::uint32_t kInterrupt = 1U << 31;
inline constexpr std::uint32_t kSoftwareInterrupt = kInterrupt | 3;
inline constexpr std::uint32_t kTimerInterrupt = kInterrupt | 7;
inline constexpr std::uint32_t kExternalInterrupt = kInterrupt | 11;
}  // namespace cause

struct Trap {
  std::uint32_t cause = 0;
  std::uint32_t value = 0;  // for mtval
  bool operator==(const Trap&) const = default;
};

// The hart's own running totals. The counter CSRs are offsets from them.
struct Counts {
  std::uint64_t cycles = 0;
  std::uint64_t instructions = 0;
};

struct InterruptLines {
  bool software = false;
  bool timer = false;
  bool external = false;
};

// mcycle or minstret, as a function of the hart's total.
class Counter {
 public:
  explicit Counter(std::uint64_t total) : zero_(total) {}

  std::uint64_t at(std::uint64_t total) const { return stopped_at_.value_or(total) - zero_; }
  void set(std::uint64_t value, std::uint64_t total) { zero_ += at(total) - value; }
  void skip(std::uint64_t count) { zero_ += inhibited() ? 0 : count; }
  bool inhibited() const { return stopped_at_.has_value(); }
  void inhibit(bool on, std::uint64_t total) {
    zero_ = total - at(total);
    stopped_at_ = on ? std::optional(total) : std::nullopt;
  }

 private:
  std::uint64_t zero_;  // the total at which it would have read 0
  std::optional<std::uint64_t> stopped_at_;
};

class CsrFile {
 public:
  // As after a reset at `now`.
  explicit CsrFile(const Counts& now = {}) : mcycle_(now.cycles), minstret_(now.instructions) {}

  std::optional<std::uint32_t> read(unsigned number, const Counts& now) const;
  bool write(unsigned number, std::uint32_t value, const Counts& now);
  // Leaves some of the hart's totals out of the counters.
  void skip(const Counts& counts) {
    mcycle_.skip(counts.cycles);
    minstret_.skip(counts.instructions);
  }
  // `time` goes on from there, with the hart's clock.
  void set_time(std::uint64_t time, const Counts& now) { time_ahead_ = time - now.cycles; }

  void set_lines(const InterruptLines& lines) {
    mip_ = (lines.software ? kSoftwareBit : 0) | (lines.timer ? kTimerBit : 0) |
           (lines.external ? kExternalBit : 0);
  }
  // Whether a `wfi` ends, which it does even with interrupts off in mstatus.
  bool wakes() const { return (mip_ & mie_) != 0; }
  std::optional<std::uint32_t> pending_interrupt() const {
    if (!enabled_ || !wakes()) return std::nullopt;
    if ((mip_ & mie_ & kExternalBit) != 0) return cause::kExternalInterrupt;
    return (mip_ & mie_ & kSoftwareBit) != 0 ? cause::kSoftwareInterrupt : cause::kTimerInterrupt;
  }

  // Each returns the next pc.
  std::uint32_t enter_trap(const Trap& trap, std::uint32_t pc);
  std::uint32_t leave_trap();

 private:
  static constexpr std::uint32_t kSoftwareBit = 1U << 3;
  static constexpr std::uint32_t kTimerBit = 1U << 7;
  static constexpr std::uint32_t kExternalBit = 1U << 11;

  bool enabled_ = false;      // mstatus.MIE
  bool was_enabled_ = false;  // mstatus.MPIE
  std::uint32_t mie_ = 0;
  std::uint32_t mip_ = 0;
  std::uint32_t mtvec_ = 0;
  std::uint32_t mscratch_ = 0;
  std::uint32_t mepc_ = 0;
  std::uint32_t mcause_ = 0;
  std::uint32_t mtval_ = 0;
  Counter mcycle_, minstret_;
  std::uint64_t time_ahead_ = 0;
};

}  // namespace sim::iss
