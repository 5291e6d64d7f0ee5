#include "sim/machine.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "gen/regs.hpp"
#include "sim/elf.hpp"

namespace sim {

void Machine::load(const Program& program) {
  reset();
  for (const Segment& segment : program.segments) {
    write_ram(segment.address - regs::ram::kBase, segment.bytes);
  }
  for (unsigned index = 1; index < 32; ++index) write_x(index, 0);
  write_pc(program.entry);
  resume();
}

void Machine::boot_from_flash(std::span<const std::uint8_t> image) {
  const auto room = flash().subspan(regs::kFlashFirmwareOffset);
  if (image.size() > room.size()) {
    throw std::runtime_error(fmt::format("the firmware has {} bytes, but the flash has room for {}",
                                         image.size(), room.size()));
  }
  std::ranges::copy(image, room.begin());
  reset();
  resume();
}

void Machine::halt_and_flush_uart() {
  halt();
  const std::uint32_t idle = regs::uart::kStatusIdle.mask;
  await_register(regs::uart::kStatus, 1, idle, idle);
}

void Machine::await_register(std::uint32_t address, unsigned bytes, std::uint32_t mask,
                             std::uint32_t wanted) {
  constexpr std::uint64_t kPollCycles = 500;
  const std::uint64_t deadline = cycles() + regs::kCpuHz;
  while ((read_bus(address, bytes) & mask) != wanted) {
    if (cycles() > deadline) {
      throw std::runtime_error(
          fmt::format("the device at {:#010x} stayed busy for a simulated second", address));
    }
    run(kPollCycles);
  }
}

}  // namespace sim
