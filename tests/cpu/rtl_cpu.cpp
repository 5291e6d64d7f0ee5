#include "tests/cpu/rtl_cpu.hpp"

#include <array>
#include <cstring>
#include <stdexcept>

#include "cpu_bench/Vcpu_bench.h"
#include "tests/support/power_up.hpp"

namespace cpu_test {
namespace {

constexpr unsigned kCpuPeriod = 20;
constexpr unsigned kResetCycles = 12;
constexpr unsigned kTimeout = 20'000;  // cycles

}  // namespace

Conditions random_conditions(unsigned seed) {
  std::mt19937 random{seed};
  const auto pick = [&](std::array<unsigned, 4> choices) { return choices[random() % 4]; };
  return {.seed = seed,
          .memory = {.latency = pick({1, 4, 12, 40}),
                     .beat_cycles = pick({1, 1, 2, 2}),
                     .stall_percent = pick({0, 10, 40, 80}),
                     .seed = seed},
          .ray_period = pick({7, 10, 10, 23}),
          .interrupt_period = pick({30, 100, 400, 1000}),
          .brake_period = pick({0, 0, 2, 20}),
          .quick = seed % 3 != 0};
}

RtlCpu::RtlCpu(const Conditions& conditions)
    : ram(kRamBytes),
      devices(conditions.seed, conditions.interrupt_period),
      conditions_(conditions),
      context_(std::make_unique<test::RandomPowerUp>(conditions.seed)),
      noise_(conditions.seed) {
  for (std::size_t at = 0; at < ram.size(); at += 4) {
    const std::uint32_t word = noise_();
    std::memcpy(&ram[at], &word, sizeof word);
  }
  dut_ = std::make_unique<test::Traceable<Vcpu_bench>>(context_.get());
  dut_->quick_i = conditions.quick;
  dut_->debug_halt_i = 0;
  dut_->debug_valid_i = 0;
  dut_->hold_i = dut_->peek_i = 0;
  enter_reset();
}

RtlCpu::~RtlCpu() = default;

void RtlCpu::tick() {
  ++cycles_;
  run_ray_clock();
  devices.tick();
  const InterruptLines lines = devices.lines();
  dut_->software_irq_i = lines.software;
  dut_->timer_irq_i = lines.timer;
  dut_->external_irq_i = lines.external;
  if (const unsigned period = conditions_.brake_period) {
    dut_->hold_i ^= noise_() % period == 0;
    dut_->peek_i = dut_->rst_i == 0 && noise_() % (16 * period) == 0;
  }
  dut_->clk_cpu_i = 0;
  dut_->eval();
  dut_->clk_cpu_i = 1;
  dut_->eval();
  if (dut_->rst_i) return;

  if (on_cycle) on_cycle(lines);
  answer_io_bus();
  if (dut_->retire_valid_o && on_retire) {
    on_retire({dut_->retire_trap_o != 0, dut_->retire_pc_o, dut_->retire_instruction_o,
               dut_->retire_rd_o, dut_->retire_strobe_o, dut_->retire_address_o,
               dut_->retire_value_o});
  }
}

void RtlCpu::run_ray_clock() {
  for (; ray_time_ < cycles_ * kCpuPeriod; ray_time_ += conditions_.ray_period) {
    dut_->mem_response_i = memory_ && !memory_stuck_ ? memory_->respond(dut_->mem_request_o) : 0;
    dut_->clk_ray_i = 0;
    dut_->eval();
    dut_->clk_ray_i = 1;
    dut_->eval();
  }
}

// The answer is there for one cycle only, with noise before and after it.
void RtlCpu::answer_io_bus() {
  dut_->bus_error_i = unanswered_ ? unanswered_->error : noise_() % 2;
  dut_->bus_rdata_i = unanswered_ ? unanswered_->lanes : noise_();
  unanswered_.reset();
  if (!dut_->bus_valid_o) return;

  IoAccess access{dut_->bus_write_o != 0, dut_->bus_address_o, dut_->bus_strobe_o,
                  dut_->bus_wdata_o, false};
  if (access.write) {
    access.error = !devices.write(access.address, access.lanes);
  } else {
    const auto answer = devices.read(access.address);
    access.error = !answer;
    access.lanes = answer.value_or(noise_());
  }
  unanswered_ = access;
  if (on_io) on_io(access);
}

void RtlCpu::run(unsigned cycles) {
  for (unsigned i = 0; i < cycles; ++i) tick();
}

void RtlCpu::await(const char* what, const std::function<bool()>& happened) {
  for (unsigned waited = 0; !happened(); ++waited) {
    if (waited == kTimeout) throw std::runtime_error(std::string("the CPU did not ") + what);
    tick();
  }
}

void RtlCpu::enter_reset() {
  dut_->rst_i = 1;
  memory_.reset();
  run(kResetCycles);
}

void RtlCpu::reset_and_run() {
  enter_reset();
  memory_.emplace(ram, conditions_.memory);
  context_->assertOn(true);
  dut_->rst_i = 0;
  dut_->debug_halt_i = 0;
}

void RtlCpu::reset_and_halt() {
  reset_and_run();
  halt();
}

void RtlCpu::halt() {
  dut_->debug_halt_i = 1;
  await("halt", [&] { return halted(); });
}

void RtlCpu::resume() {
  dut_->debug_halt_i = 0;
  await("resume", [&] { return !halted(); });
}

bool RtlCpu::halt_requested() const { return dut_->debug_halt_i != 0; }
bool RtlCpu::halted() const { return dut_->debug_halted_o != 0; }

std::optional<std::uint32_t> RtlCpu::command(Debug what, bool write, std::uint32_t address,
                                             std::uint32_t value) {
  dut_->debug_valid_i = 1;
  dut_->debug_command_i = static_cast<std::uint8_t>(what);
  dut_->debug_write_i = write;
  dut_->debug_address_i = address;
  dut_->debug_wdata_i = value;
  tick();
  await("finish a debug command", [&] { return dut_->debug_done_o != 0; });
  dut_->debug_valid_i = 0;
  if (dut_->debug_error_o) return std::nullopt;
  return dut_->debug_rdata_o;
}

std::optional<std::uint32_t> RtlCpu::read(Debug what, std::uint32_t address) {
  return command(what, false, address, noise_());
}

bool RtlCpu::write(Debug what, std::uint32_t address, std::uint32_t value) {
  return command(what, true, address, value).has_value();
}

std::uint32_t RtlCpu::probe_pc() const { return dut_->probe_pc_o; }

std::uint32_t RtlCpu::probe_register(unsigned index) {
  dut_->probe_index_i = index;
  tick();
  return dut_->probe_value_o;
}

}  // namespace cpu_test
