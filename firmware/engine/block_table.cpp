#include "engine/block_table.hpp"

#include <algorithm>

#include "engine/designs.hpp"

namespace engine {
namespace {

bool fills_half(const Design& shape) {
  return 2 * std::ranges::count(shape.cells, kAir) <= std::ssize(shape.cells);
}

}  // namespace

bool BlockTable::is_bulky(std::uint8_t design) const {
  if (bulk_[design] == Bulk::kNotYetKnown) {
    const unsigned own = design - kFirstOwnDesign;
    const bool bulky =
        fills_half(own < own_designs_.size() ? own_designs_[own] : built_in_design(design));
    bulk_[design] = bulky ? Bulk::kBulky : Bulk::kSlight;
  }
  return bulk_[design] == Bulk::kBulky;
}

}  // namespace engine
