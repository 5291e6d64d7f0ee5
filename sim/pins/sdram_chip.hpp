// A single-data-rate SDRAM chip with four banks, seen at its pins.
//
// It throws Violation at the first illegal command, broken timing, missed refresh or clash on the
// data bus. The timings are the worst of the chips fitted to the ULX3S. It is stricter than a real
// chip in refusing what a controller of whole lines does only by mistake: bursts that are cut
// short, auto-precharge and power-down.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "gen/regs.hpp"

namespace sim::pins {

struct SdramGeometry {
  unsigned row_bits = 13;
  unsigned column_bits = 9;
  unsigned data_bits = 16;  // or 32

  std::size_t row_bytes() const { return std::size_t{data_bits / 8} << column_bits; }
  std::size_t bytes() const { return 4 * row_bytes() << row_bits; }
};

// {CS#, RAS#, CAS#, WE#}. Every value with CS# high does nothing, like kNop.
enum class SdramCommand : std::uint8_t {
  kLoadMode,
  kRefresh,
  kPrecharge,
  kActivate,
  kWrite,
  kRead,
  kBurstStop,
  kNop,
};

// What the controller drives. The clock enable is tied high.
struct SdramPins {
  SdramCommand command = SdramCommand::kNop;
  std::uint8_t bank = 0;
  std::uint16_t address = 0;
  std::uint8_t dqm = 0;
  bool dq_enable = false;
  std::uint32_t dq = 0;
};

class SdramChip {
 public:
  // The array starts as zeros.
  explicit SdramChip(SdramGeometry geometry = {}, std::uint32_t clock_hz = regs::kRayHz);

  // The array in the CPU's address order, which undoes the controller's choice of banks.
  std::span<std::uint8_t> bytes() { return bytes_; }
  std::span<const std::uint8_t> bytes() const { return bytes_; }

  // One rising edge. Returns what the data pins show at the next edge: noise, unless a read is due.
  // Power comes on with the first call.
  std::uint32_t clock(const SdramPins& pins) {
    ++now_;
    if (pins.command < SdramCommand::kNop) execute(pins);
    if (now_ > refresh_deadline_) fail("no refresh within tREFI");
    if (pins.dq_enable || now_ < write_.end) receive(pins);
    const std::uint32_t dq = now_ + 1 < read_end_ ? drive() : noise();
    previous_dqm_ = pins.dqm;
    return dq;
  }

  bool initialised() const { return burst_ != 0; }
  // Data-bus cycles and row activations so far, for measuring a controller.
  std::uint64_t data_cycles() const { return data_cycles_; }
  std::uint64_t activations() const { return activations_; }

 private:
  using Cycle = std::uint64_t;

  struct Timing {
    Cycle power_up, rcd, rp, ras, rc, rrd, wr, mrd, refi;
  };
  // Each `may_` is the first cycle in which that command is legal.
  struct Bank {
    bool open = true;  // unknown until the first precharge
    std::size_t row_start = 0;
    Cycle may_access = 0;
    Cycle may_activate = 0;
    Cycle may_close_row = 0;
    Cycle may_close_burst = 0;
  };
  struct WriteBurst {
    std::size_t first = 0;  // byte address of its first word
    Cycle start = 0;
    Cycle end = 0;
  };
  struct ReadSlot {
    Cycle due = 0;
    std::uint32_t word = 0;
  };

  void execute(const SdramPins& pins);
  void load_mode(unsigned mode);
  void refresh();
  void precharge(Bank& bank);
  void activate(unsigned bank_number, unsigned row);
  void read(Bank& bank, unsigned address);
  void write(Bank& bank, unsigned address);
  std::size_t begin_burst(const Bank& bank, unsigned address);
  std::size_t word_in_burst(std::size_t first, Cycle index) const;
  void receive(const SdramPins& pins);
  std::uint32_t drive() const;
  std::uint32_t noise() const { return static_cast<std::uint32_t>(now_) * 0x9E37'79B1U & dq_mask_; }
  void require_all_idle() const;
  void require(bool condition, std::string_view broken_rule) const;
  [[noreturn]] void fail(std::string_view broken_rule) const;

  SdramGeometry geometry_;
  std::uint32_t clock_hz_;
  Timing timing_;
  unsigned word_bytes_;
  std::uint32_t dq_mask_;
  std::vector<std::uint8_t> bytes_;

  Cycle now_ = 0;
  std::array<Bank, 4> banks_{};
  unsigned refreshes_ = 0;  // before the mode is loaded
  unsigned burst_ = 0;
  unsigned cas_latency_ = 0;
  Cycle may_command_ = 0;
  Cycle may_activate_ = 0;
  Cycle may_burst_ = 0;
  Cycle refresh_deadline_ = ~Cycle{0};

  WriteBurst write_;
  std::array<ReadSlot, 16> read_slots_{};  // indexed by the cycle due
  Cycle read_end_ = 0;                     // the cycle after the last word due
  std::uint8_t previous_dqm_ = 0;

  std::uint64_t data_cycles_ = 0;
  std::uint64_t activations_ = 0;
};

}  // namespace sim::pins
