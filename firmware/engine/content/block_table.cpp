#include "engine/content/block_table.hpp"

#include <algorithm>

#include "engine/content/machines.hpp"

namespace engine {
namespace {

bool fills_half(const Design& shape) {
  return 2 * std::ranges::count(shape.cells, kAir) <= std::ssize(shape.cells);
}

}  // namespace

// States that look alike share a number, since the window has room for only so many.
unsigned BlockTable::shape_in_state(const Custom& custom) const {
  using namespace design;
  if (custom.design >= kFirstOwnDesign) {
    const Smart workings = smart(custom.design);
    return workings.is_smart() && is_on(custom) ? workings.when_on : custom.design;
  }
  Block state = custom.block;
  if (is_hinged(custom.design)) state &= ~kPowered;
  if (shown_block(custom) != (state & ~kState) && custom.design != kLever) state &= ~kOn;
  return built_in_shape(custom.design, state_of(state));
}

Design BlockTable::design(unsigned shape) const {
  const unsigned own = shape - kFirstOwnDesign;
  return own < own_designs_.size() ? own_designs_[own] : built_in_design(shape);
}

Design BlockTable::look_of(const Custom& custom) const {
  Design shape = design(shape_of(custom));
  if (custom.coat != 0) put_coat(shape, custom.coat, *this);
  return shape;
}

bool BlockTable::is_bulky(unsigned shape) const {
  if (bulk_[shape] == Bulk::kNotYetKnown) {
    bulk_[shape] = fills_half(design(shape)) ? Bulk::kBulky : Bulk::kSlight;
  }
  return bulk_[shape] == Bulk::kBulky;
}

// Of what can be walked through, plants are too many to be cubes, and a button or a gate of any
// other type is mostly an ornament.
bool BlockTable::shows_as_cube(const Custom& custom) const {
  using namespace design;
  if (is_hinged(custom.design) && is_on(custom)) return false;
  const std::uint8_t number = custom.design;
  return !is_passable(shape_of(custom)) || number == kTorch || number == kWallTorch ||
         (number >= kSapling && number < kCount) || type_of_design(number) == type_of(custom.block);
}

}  // namespace engine
