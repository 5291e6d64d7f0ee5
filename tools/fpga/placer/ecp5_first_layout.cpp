// A legal layout of an ECP5 that is near to a sketch, for the annealer to start from.
#include <algorithm>
#include <cstdlib>
#include <map>
#include <ranges>
#include <set>
#include <stdexcept>
#include <tuple>

#include "tools/fpga/placer/ecp5_layout.hpp"

namespace placer {
namespace {

// Large things move less easily, so they get more tries.
constexpr int kChainTries = 2, kBlockTries = 8;
constexpr int kAnywhere = 1000;  // a reach, in tiles

[[noreturn]] void refuse_for_room() {
  throw std::runtime_error("the chip has no room for all the cells");
}

std::vector<int> count_pins(const Problem& problem) {
  std::vector<int> pins(problem.controls.size());
  for (const Signal& signal : problem.signals) {
    std::set<Cell> cells;
    for (const Sink& sink : signal.sinks) {
      if (sink.wired) cells.insert(sink.cell);
    }
    if (!cells.empty()) cells.insert(signal.driver);
    for (const Cell cell : cells) ++pins.at(cell);
  }
  return pins;
}

}  // namespace

Ecp5Layout::Ecp5Layout(const Problem& problem, Random& random)
    : first_column_(problem.first_column),
      width_(problem.last_column + 1),
      rows_(std::ranges::max(problem.logic_rows) + 1),
      tiles_end_(tile_at(0, static_cast<int>(rows_.size()))),
      contents_(tiles_end_, kNone),
      tile_pins_(tiles_end_ / kPlaces),
      traits_(problem.controls.size() + 1),
      slots_(problem.controls.size(), kNone),
      points_(problem.controls.size()) {
  for (const int y : problem.logic_rows) rows_.at(y) = true;
  for (int tile = 0; tile < std::ssize(tile_pins_); ++tile) {
    tile_points_.push_back(
        {static_cast<std::int16_t>(tile % width_), static_cast<std::int16_t>(tile / width_)});
  }
  const std::vector<int> pins = count_pins(problem);
  for (Cell cell = 0; cell < std::ssize(slots_); ++cell) {
    traits_of(cell) = {.control = static_cast<std::int16_t>(problem.controls[cell]),
                       .tile_control = static_cast<std::int16_t>(problem.tile_controls.at(cell)),
                       .pins = static_cast<std::int16_t>(pins[cell]),
                       .has_lut = problem.luts.at(cell)};
  }
  for (const Group& group : problem.groups) {
    if (group.cells.size() > group.sites.size()) refuse_for_room();
  }

  // Each kind goes before those that fit more easily.
  const Sketch rough = sketch(problem, pins, random);
  for (const Group& group : problem.groups) put_group(group, rough);
  std::vector<std::vector<Cell>> chains = problem.chains;
  std::ranges::stable_sort(chains, std::greater{}, &std::vector<Cell>::size);
  for (const std::vector<Cell>& chain : chains) put_chain(chain, rough.points[chain.front()]);
  if (!put_unchained(rough)) refuse_for_room();
}

// The common flip-flops would leave no tile near for those with another clock or reset, and
// annealing cannot bring those back. So the rarest go first, and each joins its like if any are
// near.
bool Ecp5Layout::put_unchained(const Sketch& rough) {
  constexpr int kNear = 6;
  std::map<int, int> alike;
  std::vector<Cell> cells;
  for (Cell cell = 0; cell < std::ssize(slots_); ++cell) {
    ++alike[traits_of(cell).tile_control];
    if (slots_[cell] == kNone) cells.push_back(cell);
  }
  std::ranges::stable_sort(cells, {}, [&](Cell cell) {
    const Traits& traits = traits_of(cell);
    return std::tuple(traits.control == 0, alike[traits.tile_control], traits.tile_control,
                      !traits.is_pair());
  });
  return std::ranges::all_of(cells, [&](Cell cell) {
    const Point near = rough.points[cell];
    return put_cell(cell, near, kNear, Company::kInSlice) ||
           put_cell(cell, near, kNear, Company::kInTile) ||
           put_cell(cell, near, kAnywhere, Company::kAny);
  });
}

bool Ecp5Layout::search_round(Point near, int reach,
                              const std::function<bool(int x, int y)>& take) const {
  for (int distance = 0; distance < std::min(reach, width_ + static_cast<int>(rows_.size()));
       ++distance) {
    for (int down = -distance; down <= distance; ++down) {
      const int across = distance - std::abs(down), y = near.y + down;
      for (const int x : {near.x - across, near.x + across}) {
        if (has_tile(x, y) && take(x, y)) return true;
      }
    }
  }
  return false;
}

void Ecp5Layout::put_group(const Group& group, const Sketch& rough) {
  const auto first = static_cast<Slot>(contents_.size());
  site_points_.insert(site_points_.end(), group.sites.begin(), group.sites.end());
  contents_.resize(contents_.size() + group.sites.size(), kNone);
  for (const Cell cell : group.cells) {
    traits_of(cell).group = static_cast<std::int16_t>(groups_.size());
    points_[cell] = group.sites[rough.sites[cell]];
    slots_[cell] = first + rough.sites[cell];
    contents_[slots_[cell]] = cell;
    if (group.sites.size() > 1) candidates_.insert(candidates_.end(), kBlockTries, cell);
  }
  groups_.push_back({first, static_cast<int>(group.sites.size())});
}

bool Ecp5Layout::try_to_put(Cell cell, Slot lut) {
  const Point point = tile_points_[lut / kPlaces];
  const Traits& traits = traits_of(cell);
  const Slot first = traits.has_lut ? lut : lut + kSlots,
             last = traits.control == 0 ? lut : lut + kSlots;
  if (!has_tile(point.x, point.y) || contents_[first] != kNone || contents_[last] != kNone)
    return false;
  contents_[first] = contents_[last] = cell;
  if (!is_legal(lut & -kPlaces)) {
    contents_[first] = contents_[last] = kNone;
    return false;
  }
  add_pins(first, 1);
  slots_[cell] = first;
  points_[cell] = point;
  return true;
}

void Ecp5Layout::put_chain(const std::vector<Cell>& chain, Point middle) {
  const int length = static_cast<int>(chain.size()), tiles = (length - 1) / kSlots + 1;
  middle.x = static_cast<std::int16_t>(middle.x - tiles / 2);
  const bool fits = search_round(middle, kAnywhere, [&](int x, int y) {
    for (int i = 0; i < tiles; ++i) {
      if (!has_tile(x + i, y) || is_chained(tile_at(x + i, y))) return false;
    }
    for (int i = 0; i < length; ++i) {
      traits_of(chain[i]).chain = static_cast<std::int16_t>(chains_.size());
      if (!try_to_put(chain[i], tile_at(x + i / kSlots, y) + i % kSlots)) {
        throw std::runtime_error("a chain's flip-flops cannot share its tiles");
      }
    }
    return true;
  });
  if (!fits) refuse_for_room();
  chains_.push_back({chain.front(), tiles});
  candidates_.insert(candidates_.end(), kChainTries + tiles, chain.front());
}

bool Ecp5Layout::put_cell(Cell cell, Point near, int reach, Company company) {
  const Traits& traits = traits_of(cell);
  if (company != Company::kAny && traits.control == 0) return false;
  const auto has_company = [&](Slot tile, int slot) {
    if (company == Company::kInSlice)
      return traits_in(tile + kSlots + (slot ^ 1)).control == traits.control;
    return company == Company::kAny ||
           std::ranges::any_of(std::views::iota(tile + kSlots, tile + kPlaces), [&](Slot other) {
             return traits_in(other).tile_control == traits.tile_control;
           });
  };
  const bool fits = search_round(near, reach, [&](int x, int y) {
    for (int slot = 0; slot < kSlots; ++slot) {
      if (has_company(tile_at(x, y), slot) && try_to_put(cell, tile_at(x, y) + slot)) return true;
    }
    return false;
  });
  if (fits) candidates_.push_back(cell);
  return fits;
}

}  // namespace placer
