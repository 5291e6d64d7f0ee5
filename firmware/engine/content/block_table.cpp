#include "engine/content/block_table.hpp"

#include <algorithm>

#include "engine/content/designs.hpp"

namespace engine {
namespace {

bool fills_half(const Design& shape) {
  return 2 * std::ranges::count(shape.cells, kAir) <= std::ssize(shape.cells);
}

}  // namespace

Design BlockTable::design(std::uint8_t number) const {
  const unsigned own = number - kFirstOwnDesign;
  return own < own_designs_.size() ? own_designs_[own] : built_in_design(number);
}

bool BlockTable::is_bulky(std::uint8_t design) const {
  if (bulk_[design] == Bulk::kNotYetKnown) {
    bulk_[design] = fills_half(this->design(design)) ? Bulk::kBulky : Bulk::kSlight;
  }
  return bulk_[design] == Bulk::kBulky;
}

}  // namespace engine
