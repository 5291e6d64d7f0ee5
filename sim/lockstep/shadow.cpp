#include "sim/lockstep/shadow.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "gen/regs.hpp"
#include "sim/fast/boot_rom.hpp"
#include "sim/iss/disassemble.hpp"
#include "sim/iss/semantics.hpp"
#include "sim/lockstep/compare.hpp"

namespace sim::lockstep {
namespace {

bool in_rom(std::uint32_t address) {
  return address - regs::boot_rom::kBase < regs::boot_rom::kSize;
}

}  // namespace

Shadow::Shadow(const BoardModel& board, const pins::LcdPanel& panel, LockstepTally& tally)
    : tally_(tally),
      ram_(board.ram_bytes()),
      rom_(regs::boot_rom::kSize),
      hart_(*this, ram_),
      pictures_(board, ram_, tally.pictures),
      frames_(ram_, panel, tally.frames) {
  std::ranges::copy(fast::boot_rom_image(), rom_.begin());
}

void Shadow::reset(std::span<const std::uint8_t> sdram) {
  std::ranges::copy(sdram, ram_.begin());
  hart_.reset();
  pictures_.reset();
  frames_.reset();
}

void Shadow::follow(const Clock& clock) {
  try {
    pictures_.clock(clock.raycaster_idle, clock.sdram);
    frames_.clock(clock.page_shown, pictures_);
    if (clock.retired) follow(*clock.retired);
  } catch (const Mismatch& difference) {
    throw Mismatch(fmt::format("lockstep, cycle {}: {}", clock.cycle, difference.what()));
  }
}

void Shadow::follow(const Retired& record) try {
  record_ = record;
  if (record.interrupt()) {
    hart_.set_interrupt_lines({.software = record.value == iss::cause::kSoftwareInterrupt,
                               .timer = record.value == iss::cause::kTimerInterrupt,
                               .external = record.value == iss::cause::kExternalInterrupt});
    follow_interrupt(hart_, record);
    return;
  }
  copy_racing_load(record);
  const iss::Retirement model = follow_instruction(hart_, record);
  if (model.store && model.store->address >= regs::ram::kBase) {
    note_store({model.store->address - regs::ram::kBase, model.store->bytes});
  }
  if (!model.trap) ++tally_.instructions;
} catch (const Mismatch& difference) {
  throw Mismatch(fmt::format("{:08x} {}: {}", record.pc,
                             iss::disassemble(record.instruction, record.pc), difference.what()));
}

// What a load finds in a picture that is being drawn depends on time.
void Shadow::copy_racing_load(const Retired& record) {
  const std::uint32_t offset = record.address - regs::ram::kBase;
  if (record.trap || offset >= ram_.size() || !pictures_.drawing_over({offset, 1})) return;
  const iss::Op op = iss::decode(record.instruction).op;
  if (iss::is_load(op) && offset % iss::width_of(op) == 0) {
    std::memcpy(&ram_[offset], &record.value, iss::width_of(op));
  }
}

void Shadow::note_store(const Region& bytes) {
  pictures_.note_store(bytes);
  frames_.note_store(bytes);
}

void Shadow::write_ram(std::uint32_t offset, std::span<const std::uint8_t> bytes) {
  std::ranges::copy(bytes, ram_.begin() + offset);
  note_store({offset, static_cast<std::uint32_t>(bytes.size())});
}

void Shadow::write_bus(std::uint32_t address, unsigned bytes, std::uint32_t value) {
  if (address >= regs::ram::kBase) {
    write_ram(address - regs::ram::kBase, {reinterpret_cast<const std::uint8_t*>(&value), bytes});
    return;
  }
  // A narrow store reaches the whole register, with its bytes repeated.
  const std::uint32_t mask = from_lanes(~0U, 0, bytes);
  const std::uint32_t word = (value & mask) * (~0U / mask);
  if (address - regs::raycaster::kBase < regs::raycaster::kSize) {
    pictures_.write(address & ~3U, word);
  } else {
    frames_.write(address & ~3U, word);
  }
}

std::optional<std::uint32_t> Shadow::fetch(std::uint32_t address) {
  return in_rom(address) ? read(address, 4) : std::nullopt;
}

std::optional<std::uint32_t> Shadow::read(std::uint32_t address, unsigned bytes) {
  if (in_rom(address)) {
    std::uint32_t value = 0;
    std::memcpy(&value, &rom_[address - regs::boot_rom::kBase], bytes);
    return value;
  }
  if (record_.trap || address >= regs::ram::kBase) return std::nullopt;
  return record_.value;
}

bool Shadow::write(std::uint32_t address, unsigned bytes, std::uint32_t value) {
  if (record_.trap || address >= regs::ram::kBase || in_rom(address)) return false;
  write_bus(address, bytes, value);
  return true;
}

}  // namespace sim::lockstep
