#include "sim/fast/raycaster.hpp"

#include <algorithm>

#include "gen/regs.hpp"

namespace sim::fast {
namespace {

namespace reg = regs::raycaster;

bool is_setting(const regs::Register& entry) {
  return entry.saved && entry.address - reg::kBase < reg::kSize;
}

const regs::Register* find_setting(std::uint32_t address) {
  const auto* entry = std::ranges::find(regs::kRegisters, address, &regs::Register::address);
  return entry != std::end(regs::kRegisters) && is_setting(*entry) ? entry : nullptr;
}

}  // namespace

void Raycaster::reset() {
  for (const regs::Register& entry : regs::kRegisters) {
    if (is_setting(entry)) settings_[entry.address] = entry.reset;
  }
  cost_ = earlier_cost_ = {};
  schedule(kNever);
}

std::uint32_t Raycaster::read(std::uint32_t address) {
  switch (address) {
    case reg::kStatus: return idle() ? 0 : reg::kStatusBusy.mask;
    case reg::kCycles: return idle() ? cost_.cycles : 0;
    case reg::kPasses: return idle() ? cost_.passes : 0;
    case reg::kFitted: return board_.effects ? find_setting(reg::kEffects)->mask : 0;
    case reg::kHits: return idle() ? cost_.hits : 0;
    default: return find_setting(address) != nullptr ? settings_[address] : 0;
  }
}

void Raycaster::write(std::uint32_t address, std::uint32_t value) {
  if (!idle() || (address >= reg::kEffects && !board_.effects)) return;
  if (address == reg::kCommand && reg::kCommandStart.get(value) != 0) draw();
  if (find_setting(address) != nullptr) settings_[address] = value;
}

void Raycaster::draw() {
  const raycast::FrameCounts counts = raycast::draw_frame(settings_, ram_);
  earlier_cost_ = cost_;
  cost_.cycles = raycast::estimate_cycles(counts, board_);
  cost_.passes = counts.passes;
  cost_.hits = counts.hits;
  schedule(now() + 1 + Cycle{cost_.cycles} * regs::kCpuHz / board_.ray_hz);
}

}  // namespace sim::fast
