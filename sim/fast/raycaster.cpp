#include "sim/fast/raycaster.hpp"

#include <algorithm>

#include "gen/regs.hpp"
#include "sim/model/raycast/cycle_model.hpp"

namespace sim::fast {
namespace {

namespace ray_reg = regs::raycaster;

constexpr unsigned kMostDropsInARow = 7;

bool is_setting(const regs::Register& entry) {
  return entry.saved && entry.address - ray_reg::kBase < ray_reg::kSize;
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
  drops_left_ = 0;
  schedule(kNever);
}

std::uint32_t Raycaster::read(std::uint32_t address) {
  switch (address) {
    case ray_reg::kStatus: return idle() ? 0 : ray_reg::kStatusBusy.mask;
    case ray_reg::kCycles: return idle() ? cost_.cycles : 0;
    case ray_reg::kPasses: return idle() ? cost_.passes : 0;
    case ray_reg::kFitted: return board_.fitted();
    case ray_reg::kRings: return board_.rings;
    case ray_reg::kHits: return idle() ? cost_.hits : 0;
    default: return find_setting(address) != nullptr ? settings_[address] : 0;
  }
}

void Raycaster::write(std::uint32_t address, std::uint32_t value) {
  if (!idle()) return;
  if (address == ray_reg::kCommand && ray_reg::kCommandStart.get(value) != 0) draw();
  if (const auto* entry = find_setting(address))
    settings_[address] = value & board_.bits_of(*entry);
}

void Raycaster::draw() {
  const std::uint32_t mode = settings_[ray_reg::kMode];
  if (dropping_ && drops_left_ > 0 && mode == pictures_mode_) {
    --drops_left_;
    ++frames_dropped_;
  } else {
    picture_ = raycast::draw_picture(settings_, ram_, {}, {.beams = board_.has_beams()});
    pictures_mode_ = mode;
    drops_left_ = kMostDropsInARow;
  }
  raycast::store_picture(picture_, settings_, ram_);
  earlier_cost_ = cost_;
  cost_ = {.cycles = raycast::estimate_cycles(picture_, board_),
           .passes = picture_.counts.passes,
           .hits = picture_.counts.hits};
  schedule(now() + 1 + Cycle{cost_.cycles} * regs::kCpuHz / board_.ray_hz);
}

}  // namespace sim::fast
