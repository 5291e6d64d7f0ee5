// The Verilated CPU with its two clocks, a RAM behind the mem bus and devices on the io bus.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "sim/retired.hpp"
#include "tests/cpu/devices.hpp"
#include "tests/support/mem_bus.hpp"
#include "tests/support/waves.hpp"

class Vcpu_bench;
namespace test {
class RandomPowerUp;
}

namespace cpu_test {

// As in cpu_bench.sv.
inline constexpr std::uint32_t kRamBase = regs::ram::kBase;
inline constexpr std::uint32_t kRamBytes = 1 << 20;
inline constexpr std::uint32_t kCacheBytes = 4096;

struct Conditions {
  unsigned seed = 1;  // of the initial state and of everything random
  test::MemBusTiming memory = {};
  unsigned ray_period = 10;       // the CPU's is 20
  unsigned interrupt_period = 0;  // see Devices
  // The brake and the peek port are switched on or off about this often; 0 leaves them off.
  unsigned brake_period = 0;
  bool quick = true;  // the CPU's parameter
};

// Chooses the rest from the seed, from a quick memory to one that hardly answers.
Conditions random_conditions(unsigned seed);

using sim::Retired;

// An access on the io bus, and its answer.
struct IoAccess {
  bool write;
  std::uint32_t address;
  unsigned strobe;
  std::uint32_t lanes;  // written or read
  bool error;
};

// cpu_pkg::debug_command_e.
enum class Debug : std::uint8_t { kRegister, kPc, kCsr, kByte, kHalf, kWord, kStep };

// It begins in reset, with random contents in every flip-flop and all memory. Whatever waits for
// the CPU throws if that takes too long.
class RtlCpu {
 public:
  explicit RtlCpu(const Conditions& conditions);
  ~RtlCpu();

  void tick();
  void run(unsigned cycles);
  std::uint64_t cycles() const { return cycles_; }

  // Each enters reset and lets go of it.
  void reset_and_halt();
  void reset_and_run();
  void enter_reset();
  // A memory that is stuck takes no request and moves no beat.
  void set_memory_stuck(bool stuck) { memory_stuck_ = stuck; }

  void halt();
  void resume();
  bool halt_requested() const;
  bool halted() const;
  // No value, or false, is the debug port's error.
  std::optional<std::uint32_t> read(Debug what, std::uint32_t address = 0);
  bool write(Debug what, std::uint32_t address, std::uint32_t value);
  bool step() { return read(Debug::kStep).has_value(); }

  std::uint32_t probe_pc() const;
  std::uint32_t probe_register(unsigned index);

  std::vector<std::uint8_t> ram;
  Devices devices;
  // Called as things happen: in each cycle, the first and then whichever of the others apply.
  std::function<void(InterruptLines)> on_cycle;
  std::function<void(const IoAccess&)> on_io;
  std::function<void(const Retired&)> on_retire;

 private:
  void run_ray_clock();
  void answer_io_bus();
  void await(const char* what, const std::function<bool()>& happened);
  std::optional<std::uint32_t> command(Debug what, bool write, std::uint32_t address,
                                       std::uint32_t value);

  Conditions conditions_;
  std::unique_ptr<test::RandomPowerUp> context_;
  std::unique_ptr<test::Traceable<Vcpu_bench>> dut_;
  std::optional<test::MemBusPort> memory_;  // none in reset
  bool memory_stuck_ = false;
  std::optional<IoAccess> unanswered_;
  std::mt19937 noise_;
  std::uint64_t cycles_ = 0;
  std::uint64_t ray_time_ = 0;
};

}  // namespace cpu_test
