// Any legal layout, for the annealer to start from.
#include <algorithm>
#include <functional>
#include <map>
#include <stdexcept>
#include <string>

#include "tools/fpga/placer/gowin_layout.hpp"

namespace placer {
namespace {

// Large things move less easily, so they get more tries.
constexpr int kTriesPerRam = 6, kTriesPerChain = 8, kTriesPerBlock = 4;

[[noreturn]] void refuse(const std::string& what) {
  throw std::runtime_error("the chip has no room for all the " + what);
}

}  // namespace

GowinLayout::GowinLayout(const Problem& problem, Random& /*random*/)
    : first_column_(problem.first_column),
      width_(problem.last_column + 1),
      rows_(std::ranges::max(problem.logic_rows) + 1),
      traits_(problem.controls.size() + 1),
      slots_(problem.controls.size(), kNone),
      points_(problem.controls.size()) {
  for (const int y : problem.logic_rows) rows_.at(y) = Row::kLogic;
  for (const int y : problem.ram_rows) rows_.at(y) = Row::kRam;
  for (int y = 0; y < std::ssize(rows_); ++y) {
    for (int x = 0; x < width_; ++x) {
      const Point tile{static_cast<std::int16_t>(x), static_cast<std::int16_t>(y)};
      slot_points_.insert(slot_points_.end(), kSlotsPerTile, tile);
    }
  }
  contents_.assign(slot_points_.size(), kNone);
  for (Cell cell = 0; cell < std::ssize(slots_); ++cell) {
    traits_of(cell).control = problem.controls[cell];
  }
  put_groups(problem);
  put_rams(problem);
  put_chains(problem);
  put_loose_cells(problem);
}

void GowinLayout::put(Cell cell, Slot slot) {
  contents_[slot] = cell;
  slots_.at(cell) = slot;
  points_[cell] = slot_points_[slot];
}

void GowinLayout::put_groups(const Problem& problem) {
  for (const Group& group : problem.groups) {
    if (group.cells.size() > group.sites.size()) refuse("block RAMs or multipliers");
    Slot slot = static_cast<Slot>(contents_.size());
    groups_.push_back({slot, static_cast<int>(group.sites.size())});
    slot_points_.insert(slot_points_.end(), group.sites.begin(), group.sites.end());
    contents_.resize(slot_points_.size(), kNone);
    for (const Cell cell : group.cells) {
      put(cell, slot++);
      traits_of(cell) = {.role = Role::kGrouped,
                         .group = static_cast<std::int16_t>(groups_.size() - 1)};
      if (group.sites.size() > 1) candidates_.insert(candidates_.end(), kTriesPerBlock, cell);
    }
  }
}

void GowinLayout::put_rams(const Problem& problem) {
  auto ram = problem.rams.begin();
  for (int x = width_ - 1; x >= first_column_; --x) {
    for (const int y : problem.ram_rows) {
      if (ram == problem.rams.end()) return;
      put(*ram, tile_at(x, y));
      traits_of(*ram).role = Role::kRam;
      candidates_.insert(candidates_.end(), kTriesPerRam, *ram++);
    }
  }
  if (ram != problem.rams.end()) refuse("distributed RAMs");
}

void GowinLayout::put_chains(const Problem& problem) {
  std::vector<std::vector<Cell>> chains = problem.chains;
  std::ranges::stable_sort(chains, std::greater{}, &std::vector<Cell>::size);
  std::vector<int> first_free(rows_.size(), first_column_);
  for (const std::vector<Cell>& chain : chains) {
    const int length = static_cast<int>(chain.size()), tiles = (length - 1) / kFullSlots + 1;
    const auto row = std::ranges::find_if(problem.logic_rows, [&](int y) {
      const int last = first_free[y] + tiles - 1;
      return has_tile(last, y) && held_slots(tile_at(last, y)) == 0;
    });
    if (row == problem.logic_rows.end()) refuse("carry chains");
    for (int i = 0; i < length; ++i) {
      put(chain[i], tile_at(first_free[*row] + i / kFullSlots, *row) + i % kFullSlots);
      traits_of(chain[i]).role = Role::kChained;
      traits_of(chain[i]).carries_on = i + 1 < length;
    }
    first_free[*row] += tiles;
    candidates_.insert(candidates_.end(), kTriesPerChain, chain.front());
  }
}

// Flip-flops go first, with equal controls side by side. Bare LUTs fill the gaps.
void GowinLayout::put_loose_cells(const Problem& problem) {
  std::map<int, std::vector<Cell>, std::greater<>> by_control;
  for (Cell cell = 0; cell < std::ssize(slots_); ++cell) {
    if (slots_[cell] == kNone) by_control[problem.controls[cell]].push_back(cell);
  }
  const Slot end = tile_at(0, static_cast<int>(rows_.size()));
  Slot slot = 0;
  for (const auto& [control, cells] : by_control) {
    const auto is_open = [&, control = control](Slot at) {
      const Point point = slot_points_[at];
      return has_tile(point.x, point.y) && contents_[at] == kNone && suits(control, at) &&
             at % kSlotsPerTile >= held_slots(tile_at(point.x, point.y));
    };
    if (control == 0) slot = 0;
    for (const Cell cell : cells) {
      while (slot < end && !is_open(slot)) ++slot;
      if (slot == end) refuse(control == 0 ? "LUTs" : "flip-flops");
      put(cell, slot);
      candidates_.push_back(cell);
    }
  }
}

}  // namespace placer
