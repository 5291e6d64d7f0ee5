#include "sim/fast/cpu.hpp"

#include <algorithm>
#include <cstring>

#include "gen/regs.hpp"

namespace sim::fast {
namespace {

constexpr Cycle kQuantum = regs::kCpuHz / 100;

}  // namespace

Cpu::Cpu(const sc_core::sc_module_name& name, Peripherals& peripherals, const iss::Build& build)
    : sc_module(name), peripherals_(peripherals), hart_(*this, {}, build) {
  peripherals.debugger.attach(hart_);
  SC_HAS_PROCESS(Cpu);
  SC_METHOD(run_quantum);
  sensitive << started_;
}

void Cpu::start_of_simulation() {
  hart_.set_ram(direct_memory(regs::ram::kBase));
  rom_ = direct_memory(regs::boot_rom::kBase);
}

std::span<std::uint8_t> Cpu::direct_memory(std::uint32_t base) {
  tlm::tlm_dmi dmi;
  payload_.set_read();
  payload_.set_address(base);
  if (!socket->get_direct_mem_ptr(payload_, dmi)) return {};
  return {dmi.get_dmi_ptr(), dmi.get_end_address() - dmi.get_start_address() + 1};
}

void Cpu::set_halted(bool halted) {
  halted_ = halted;
  peripherals_.debugger.set_port_halted(halted);
  if (!halted) return;
  hart_.wake();
  hart_.empty_caches();
}

std::optional<std::uint32_t> Cpu::run(Cycle cycles, std::optional<std::uint32_t> watch) {
  deadline_ = hart_.clock() + std::min(cycles, kNever - hart_.clock());
  watch_ = watch;
  stored_.reset();
  started_.notify(sc_core::SC_ZERO_TIME);
  sc_core::sc_start();  // returns when run_quantum() stops asking to be called again
  return stored_;
}

void Cpu::run_quantum() {
  if (stored_ || hart_.clock() >= deadline_) return;
  const Cycle end = std::min(deadline_, hart_.clock() + kQuantum);
  peripherals_.uart.poll_line();
  update_interrupts();
  while (!stored_ && hart_.clock() < std::min(end, deadline_)) {
    const Cycle until = std::min(end, peripherals_.next_event());
    if (halted_) {
      hart_.stand_still(until - hart_.clock());
    } else {
      stored_ = peripherals_.debugger.run(until, watch_);
    }
    update_interrupts();
  }
  next_trigger(lead());
}

void Cpu::update_interrupts() {
  peripherals_.advance(hart_.clock());
  const Timer& timer = peripherals_.timer;
  hart_.set_interrupt_lines({.software = timer.software_interrupt(),
                             .timer = timer.interrupt(),
                             .external = peripherals_.system.interrupt()});
  hart_.set_time(timer.time());
}

// Outside RAM, instructions come only from the boot ROM.
std::optional<std::uint32_t> Cpu::fetch(std::uint32_t address) {
  const std::uint32_t offset = address - regs::boot_rom::kBase;
  if (offset >= rom_.size()) return std::nullopt;
  std::uint32_t word = 0;
  std::memcpy(&word, &rom_[offset], sizeof word);
  return word;
}

std::optional<std::uint32_t> Cpu::read(std::uint32_t address, unsigned bytes) {
  std::uint32_t value = 0;
  if (!transport(tlm::TLM_READ_COMMAND, address, bytes, value)) return std::nullopt;
  return value;
}

bool Cpu::write(std::uint32_t address, unsigned bytes, std::uint32_t value) {
  return transport(tlm::TLM_WRITE_COMMAND, address, bytes, value);
}

bool Cpu::transport(tlm::tlm_command command, std::uint32_t address, unsigned bytes,
                    std::uint32_t& value) {
  payload_.set_command(command);
  payload_.set_address(address);
  payload_.set_data_ptr(reinterpret_cast<unsigned char*>(&value));
  payload_.set_data_length(bytes);
  payload_.set_streaming_width(bytes);
  payload_.set_response_status(tlm::TLM_INCOMPLETE_RESPONSE);

  const sc_core::sc_time before = lead();
  sc_core::sc_time delay = before;
  socket->b_transport(payload_, delay);
  const Cycle latency = to_cycles(delay - before);
  if (halted_) {
    hart_.stand_still(latency);
  } else {
    hart_.stall(latency);
  }
  // The access may have moved an interrupt line or a device's next event.
  update_interrupts();
  hart_.yield();
  return payload_.is_response_ok();
}

}  // namespace sim::fast
