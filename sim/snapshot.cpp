#include "sim/snapshot.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "gen/regs.hpp"

namespace sim {
namespace {

// A start bit, eight data bits and a stop bit, with one more for good measure.
constexpr std::uint64_t kUartByteCycles = 11ULL * regs::kCpuHz / regs::kUartBaud;

// The flash chip's progress through a command is not copied, nor is a write enable, so wait until
// there is neither. Nor is a byte on its way to or from the card.
void halt_with_flash_deselected(Machine& machine) {
  // The steps grow, because the RTL's CPU first empties its caches whenever it resumes.
  constexpr std::uint64_t kGrowthCycles = 200;
  std::uint64_t step = 0;
  const std::uint64_t deadline = machine.cycles() + regs::kCpuHz;
  const auto in_command = [&machine] {
    return machine.read_bus(regs::spi::kControl, 4) != 0 || machine.flash_chip().write_enabled() ||
           regs::spi::kCardClocked.get(machine.read_bus(regs::spi::kCard, 4)) != 0;
  };
  for (machine.halt(); in_command(); machine.halt()) {
    machine.resume();
    if (machine.cycles() > deadline) {
      throw std::runtime_error("cannot take a snapshot: the firmware keeps the flash selected");
    }
    machine.run(step += kGrowthCycles);
  }
}

std::string empty_uart_queue(Machine& machine) {
  machine.run(kUartByteCycles);  // for the byte on the wire
  std::string bytes;
  while (regs::uart::kStatusReceived.get(machine.read_bus(regs::uart::kStatus, 1)) != 0) {
    bytes += static_cast<char>(machine.read_bus(regs::uart::kData, 1));
  }
  return bytes;
}

// The CPU may have seen the status say that a byte is there, so it must be before the CPU goes on.
void refill_uart_queue(Machine& machine, const Snapshot& snapshot) {
  machine.serial() = {};
  machine.send(snapshot.uart_received);
  machine.run((snapshot.uart_received.size() + 1) * kUartByteCycles);
}

std::vector<Snapshot::DeviceRegister> read_devices(Machine& machine) {
  std::vector<Snapshot::DeviceRegister> devices;
  for (const regs::Register& entry : regs::kRegisters) {
    if (!entry.saved) continue;
    for (unsigned index = 0; index < entry.count; ++index) {
      const std::uint32_t address = entry.address + index * entry.bytes;
      devices.push_back({address, entry.bytes, machine.read_bus(address, entry.bytes)});
    }
  }
  return devices;
}

// The timer's halves are moved one after the other, so keep clear of the carry between them.
void avoid_timer_carry(Machine& machine) {
  constexpr std::uint32_t kMargin = 1 << 12;
  if (machine.read_bus(regs::timer::kTimeLow, 4) > ~kMargin) machine.run(kMargin + 1);
}

}  // namespace

Snapshot take_snapshot(Machine& machine) {
  const bool was_halted = machine.halted();
  if (!was_halted) halt_with_flash_deselected(machine);

  // Nothing more may arrive while the CPU is not there to read it.
  Snapshot snapshot;
  snapshot.serial.to_machine = std::exchange(machine.serial().to_machine, {});
  machine.halt_and_flush_uart();
  machine.await_register(regs::raycaster::kStatus, 4, regs::raycaster::kStatusBusy.mask, 0);
  machine.await_register(regs::sound::kStatus, 4, regs::sound::kStatusQueued.mask, 0);
  snapshot.uart_received = empty_uart_queue(machine);
  snapshot.serial.from_machine = machine.receive();

  snapshot.pc = machine.read_pc();
  for (unsigned index = 1; index < snapshot.x.size(); ++index) {
    snapshot.x[index] = machine.read_x(index);
  }
  std::ranges::transform(iss::csr::kSaved, snapshot.csrs.begin(),
                         [&](unsigned number) { return machine.read_csr(number); });
  avoid_timer_carry(machine);
  snapshot.devices = read_devices(machine);
  snapshot.ram.resize(machine.read_bus(regs::system::kRamBytes, 4));
  machine.read_ram(0, snapshot.ram);
  snapshot.flash.assign(machine.flash().begin(), machine.flash().end());

  refill_uart_queue(machine, snapshot);
  machine.serial() = snapshot.serial;
  if (!was_halted) machine.resume();
  return snapshot;
}

void restore_snapshot(Machine& machine, const Snapshot& snapshot) {
  machine.serial() = {};
  machine.reset();
  if (snapshot.ram.size() != machine.read_bus(regs::system::kRamBytes, 4)) {
    throw std::runtime_error("the snapshot is of a machine with other sizes of memory");
  }
  machine.write_ram(0, snapshot.ram);
  machine.flash_chip().resize(snapshot.flash.size());
  machine.flash_chip().load(0, snapshot.flash);
  refill_uart_queue(machine, snapshot);

  // Backwards, so that the timer, which the map lists first, gains least on the CPU.
  for (auto device = snapshot.devices.rbegin(); device != snapshot.devices.rend(); ++device) {
    machine.write_bus(device->address, device->bytes, device->value);
  }
  for (std::size_t index = 0; index < snapshot.csrs.size(); ++index) {
    machine.write_csr(iss::csr::kSaved[index], snapshot.csrs[index]);
  }
  for (unsigned index = 1; index < snapshot.x.size(); ++index) {
    machine.write_x(index, snapshot.x[index]);
  }
  machine.write_pc(snapshot.pc);
  machine.serial() = snapshot.serial;
  machine.resume();
}

}  // namespace sim
