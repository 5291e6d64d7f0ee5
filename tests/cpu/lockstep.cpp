#include "tests/cpu/lockstep.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <stdexcept>

#include "sim/lockstep/compare.hpp"

namespace cpu_test {
namespace {

namespace iss = sim::iss;
using sim::from_lanes;
using sim::strobe_of;
using sim::lockstep::expect;

// From a level at the CPU's pin to the record of the instruction that it interrupts.
constexpr std::size_t kInterruptLatency = 3;

bool in_rom(std::uint32_t address) {
  return address - regs::boot_rom::kBase < regs::boot_rom::kSize;
}

}  // namespace

Lockstep::Lockstep(const sim::Program& program, const Conditions& conditions)
    : rtl(conditions), ram_(kRamBytes), hart_(*this, ram_), tohost_(program.symbols.at("tohost")) {
  for (const sim::Segment& segment : program.segments) load(segment);
  std::ranges::copy(rtl.ram, ram_.begin());
  rtl.reset_and_halt();
  rtl.write(Debug::kPc, 0, program.entry);
  hart_.set_pc(program.entry);
  for (unsigned index = 1; index < 32; ++index) hart_.set_x(index, rtl.probe_register(index));

  rtl.on_cycle = [this](InterruptLines lines) { lines_.push_back(lines); };
  rtl.on_io = [this](const IoAccess& access) { note_io(access); };
  rtl.on_retire = [this](const Retired& record) { follow(record); };
}

void Lockstep::load(const sim::Segment& segment) {
  void* to =
      in_rom(segment.address)
          ? static_cast<void*>(&rtl.devices.rom[(segment.address - regs::boot_rom::kBase) / 4])
          : &rtl.ram.at(segment.address - kRamBase);
  std::memcpy(to, segment.bytes.data(), segment.bytes.size());
}

void Lockstep::finish(std::uint64_t cycle_limit) {
  rtl.resume();
  while (!finished_) {
    if (rtl.cycles() > cycle_limit) {
      throw std::runtime_error(fmt::format("out of cycles at pc {:#x}", hart_.pc()));
    }
    rtl.tick();
  }
  rtl.halt();
  compare_state();
}

void Lockstep::compare_state() {
  expect("the debug port's pc", rtl.read(Debug::kPc).value(), hart_.pc());
  for (unsigned index = 0; index < 32; ++index) {
    expect("a register by the debug port", rtl.read(Debug::kRegister, index).value(),
           hart_.x(index));
    expect("a register by the probe", rtl.probe_register(index), hart_.x(index));
  }
  for (const unsigned number : iss::csr::kSaved) {
    if (iss::csr::is_timing_dependent(number)) continue;
    expect("a CSR", rtl.read(Debug::kCsr, number).value(), hart_.csr(number).value());
  }
  expect("the count of unexplained io accesses", io_accesses_.size(), 0);
  if (rtl.ram != ram_) {
    const auto [on_rtl, on_iss] = std::ranges::mismatch(rtl.ram, ram_);
    expect(fmt::format("RAM at offset {:#x}", on_iss - ram_.begin()), *on_rtl, *on_iss);
  }
}

// The trace.

void Lockstep::follow(const Retired& record) try {
  if (record.trap) ++traps[record.value];
  if (record.interrupt()) {
    follow_interrupt(record);
  } else {
    follow_instruction(record);
  }
  expect("the probe's pc", rtl.probe_pc(), hart_.pc());
  while (lines_.size() > kInterruptLatency) lines_.pop_front();
} catch (const sim::lockstep::Mismatch& difference) {
  throw sim::lockstep::Mismatch(fmt::format("{} (cycle {}, {} retired, pc {:#x})",
                                            difference.what(), rtl.cycles(), retired, record.pc));
}

// The line must have been high at some time, and one that goes first must not have been all along.
void Lockstep::follow_interrupt(const Retired& record) {
  const auto level = [&](bool InterruptLines::* line, std::uint32_t cause) {
    return record.value == cause ? std::ranges::any_of(lines_, line)
                                 : std::ranges::all_of(lines_, line);
  };
  hart_.set_interrupt_lines({level(&InterruptLines::software, iss::cause::kSoftwareInterrupt),
                             level(&InterruptLines::timer, iss::cause::kTimerInterrupt),
                             level(&InterruptLines::external, iss::cause::kExternalInterrupt)});
  sim::lockstep::follow_interrupt(hart_, record);
}

void Lockstep::follow_instruction(const Retired& record) {
  if (!rtl.halt_requested()) {  // a step holds interrupts off
    hart_.set_interrupt_lines({std::ranges::all_of(lines_, &InterruptLines::software),
                               std::ranges::all_of(lines_, &InterruptLines::timer),
                               std::ranges::all_of(lines_, &InterruptLines::external)});
    expect("the interrupt", 0, hart_.pending_interrupt().value_or(0));
  }

  const iss::Retirement model = sim::lockstep::follow_instruction(hart_, record);
  if (!model.trap) ++retired;
  if (const auto& store = model.store) {
    if (store->address >= kRamBase) last_ram_store_ = store;
    if (store->address == tohost_) finished_ = true;
  }
}

// The io bus. Reads of the boot ROM have no effect, and may be speculative.

void Lockstep::note_io(const IoAccess& access) {
  if (in_rom(access.address) && !access.write) return;
  io_accesses_.push_back(access);
  if (const auto& store = last_ram_store_) {
    std::uint32_t in_ram = 0;
    std::memcpy(&in_ram, &rtl.ram[store->address - kRamBase], store->bytes);
    expect("RAM, at an io access after a store,", in_ram, store->value);
  }
}

IoAccess Lockstep::next_io_access(bool write, std::uint32_t address, unsigned bytes) {
  expect("the count of io accesses", io_accesses_.size(), 1);
  const IoAccess access = io_accesses_.front();
  io_accesses_.pop_front();
  expect("the io direction", access.write, write);
  expect("the io address", access.address, address);
  expect("the io strobe", access.strobe, strobe_of(address, bytes));
  return access;
}

std::optional<std::uint32_t> Lockstep::fetch(std::uint32_t address) {
  return in_rom(address) ? rtl.devices.read(address) : std::nullopt;
}

std::optional<std::uint32_t> Lockstep::read(std::uint32_t address, unsigned bytes) {
  if (in_rom(address)) return from_lanes(rtl.devices.read(address).value(), address, bytes);
  const IoAccess access = next_io_access(false, address, bytes);
  if (access.error) return std::nullopt;
  return from_lanes(access.lanes, address, bytes);
}

bool Lockstep::write(std::uint32_t address, unsigned bytes, std::uint32_t value) {
  const IoAccess access = next_io_access(true, address, bytes);
  expect("the io data", from_lanes(access.lanes, address, bytes), value);
  return !access.error;
}

}  // namespace cpu_test
