// The instruction-set simulator: one RV32IM hart with Zicsr and Zifencei, in machine mode.
//
// Where the specification leaves a choice it follows QEMU, except that misaligned loads and stores
// trap. Its caches only take time, so a store to code is seen at once, with or without `fence.i`.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "sim/iss/crash.hpp"
#include "sim/iss/csr.hpp"
#include "sim/iss/decode.hpp"
#include "sim/iss/timing.hpp"
#include "sim/iss/trail.hpp"
#include "sim/retired.hpp"

namespace sim::iss {

// Everything outside RAM. Accesses are aligned and 1, 2 or 4 bytes wide, with the value in the low
// bits. No value, or false, is an access fault.
class Bus {
 public:
  virtual ~Bus() = default;
  virtual std::optional<std::uint32_t> fetch(std::uint32_t address) { return read(address, 4); }
  virtual std::optional<std::uint32_t> read(std::uint32_t address, unsigned bytes) = 0;
  virtual bool write(std::uint32_t address, unsigned bytes, std::uint32_t value) = 0;
};

// What one instruction did.
struct Retirement {
  struct Access {
    std::uint32_t address = 0;
    unsigned bytes = 0;
    std::uint32_t value = 0;  // in the low `bytes` bytes, the rest being 0
    bool operator==(const Access&) const = default;
  };

  std::uint32_t pc = 0;
  std::uint32_t instruction = 0;  // 0 if it could not be fetched
  std::uint32_t next_pc = 0;
  unsigned rd = 0;             // 0 if no register was written
  std::uint32_t rd_value = 0;  // 0 if no register was written
  std::optional<Access> load;
  std::optional<Access> store;
  std::optional<Trap> trap;  // it trapped, and did nothing else
  // `rd_value` came from a clock count or from mip. A lockstep test puts the other side's value in
  // its place with set_x().
  bool timing_dependent = false;
};

class Hart {
 public:
  // `ram` lies at regs::ram::kBase and is accessed directly. The pc starts at the boot ROM.
  Hart(Bus& bus, std::span<std::uint8_t> ram, const Build& build = {});

  void set_ram(std::span<std::uint8_t> ram) { ram_ = ram; }
  // Resets the pc, the registers and the CSRs. The clock goes on.
  void reset();
  // The same, but it leaves the registers, as the RTL does.
  void restart();

  // If set, is told of each trap just before it is taken.
  std::function<void(const Trap&)> on_trap;

  // One instruction at a time.

  // Executes the instruction at pc. It takes no interrupt, and `wfi` does not wait.
  Retirement step();
  // The mcause of the interrupt that is pending and enabled, if any.
  std::optional<std::uint32_t> pending_interrupt() const { return csrs_.pending_interrupt(); }
  // Enters the trap handler, before the instruction at pc, whether or not `cause` is pending.
  void take_interrupt(std::uint32_t cause);

  // At full speed.

  // Runs until the clock reaches `deadline`, taking interrupts and sleeping through `wfi`. If the
  // hart stores to the address `watch` in RAM, stops there and returns the value.
  std::optional<std::uint32_t> run(std::uint64_t deadline,
                                   std::optional<std::uint32_t> watch = std::nullopt);
  // For the Bus: makes run() return once the current instruction is done.
  void yield() { deadline_ = 0; }
  // Ends a `wfi`.
  void wake() { sleeping_ = false; }
  // In a `wfi` that nothing ends yet.
  bool asleep() const { return sleeping_ && !csrs_.wakes(); }
  // Has `listener` called after each instruction and trap. run() is then several times slower.
  void listen(std::function<void(const Retired&)> listener) { listener_ = std::move(listener); }

  // State.

  void set_interrupt_lines(const InterruptLines& lines) { csrs_.set_lines(lines); }
  // The timer's, as of now.
  void set_time(std::uint64_t time) { csrs_.set_time(time, counts_); }
  // CPU clocks since construction, by the costs in timing.hpp.
  std::uint64_t clock() const { return counts_.cycles; }
  // Lets time pass while a device answers.
  void stall(std::uint64_t cycles) { counts_.cycles += cycles; }
  // Lets time pass in a debugger's halt, during which mcycle stands still.
  void stand_still(std::uint64_t cycles) {
    stall(cycles);
    csrs_.skip({.cycles = cycles});
  }
  // As a halt of the RTL's does.
  void empty_caches() { timing_.empty_caches(); }
  // Instructions retired since construction.
  std::uint64_t instructions() const { return counts_.instructions; }
  std::optional<Crash> crash() const { return crash_watch_.crash(); }
  std::optional<Crash> first_trap_in_a_row() const { return crash_watch_.first(); }
  const Trail& trail() const { return trail_; }
  std::uint32_t pc() const { return pc_; }
  void set_pc(std::uint32_t value) { pc_ = value & ~3U; }
  std::uint32_t x(unsigned index) const { return x_.at(index); }
  void set_x(unsigned index, std::uint32_t value) { x_.at(index) = index == 0 ? 0 : value; }
  // No value, or false, if there is no such CSR or it cannot be written.
  std::optional<std::uint32_t> csr(unsigned number) const { return csrs_.read(number, counts_); }
  bool set_csr(unsigned number, std::uint32_t value) { return csrs_.write(number, value, counts_); }

 private:
  static constexpr std::size_t kDecodedSize = 1 << 15;

  // Runs the common instructions, from RAM and to RAM, until the deadline. Returns early at the
  // first one that needs step().
  void run_plain(std::uint32_t watch);

  // The parts of step(). Each returns the trap that it raises, if any.
  std::optional<Trap> execute(const Instruction& instruction, Retirement& record);
  static std::optional<Trap> jump(std::uint32_t target, Retirement& record);
  std::optional<Trap> load(const Instruction& instruction, Retirement& record);
  std::optional<Trap> store(const Instruction& instruction, Retirement& record);
  std::optional<Trap> access_csr(const Instruction& instruction, Retirement& record);
  std::uint32_t enter_trap(const Trap& trap);
  std::optional<std::uint32_t> fetch();
  void write_result(const Instruction& instruction, std::uint32_t value, Retirement& record);
  std::uint8_t* in_ram(std::uint32_t address) const;

  Bus& bus_;
  std::span<std::uint8_t> ram_;
  std::array<std::uint32_t, kDiscard + 1> x_{};
  std::uint32_t pc_ = 0;
  CsrFile csrs_;
  Counts counts_;
  Timing timing_;
  CrashWatch crash_watch_;
  Trail trail_;
  std::uint64_t deadline_ = 0;
  bool sleeping_ = false;
  std::function<void(const Retired&)> listener_;
  // Indexed by the low bits of pc. An entry is used only if it was decoded from the word now in
  // memory, so nothing ever has to invalidate it.
  std::vector<Instruction> decoded_;
};

}  // namespace sim::iss
