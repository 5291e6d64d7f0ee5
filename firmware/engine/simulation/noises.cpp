#include "engine/simulation/noises.hpp"

#include <cstdlib>

#include "engine/content/machines.hpp"

namespace engine {

void Noises::add(Noise::Kind kind, const Noise& noise) {
  const Int3 way = noise.cell - listener;
  const unsigned distance = std::abs(way.x / 2) + std::abs(way.y / 2) + std::abs(way.z / 2);
  if ((kinds_ >> kind & 1) != 0 && distance >= distances_[kind]) return;
  kinds_ |= 1U << kind;
  distances_[kind] = distance;
  nearest_[kind] = noise;
}

void Noises::take_in(const Changed& changed) {
  const auto& [cell, before, after, cause] = changed;
  switch (cause) {
    case Cause::kDug: return add(Noise::kDig, {cell, block_of(before)});
    case Cause::kPlaced: return add(Noise::kPlace, {cell, block_of(after)});
    case Cause::kFlow: return add(Noise::kFlow, {cell, after.cube});
    default: break;
  }
  if (!differ_only_in_state(before, after) || is_on(*before.custom) == is_on(*after.custom)) return;
  const std::uint8_t part = after.custom->design;
  const Noise::Kind kind = part == design::kPiston ? Noise::kPiston
                           : is_hinged(part)       ? Noise::kHinge
                                                   : Noise::kSwitch;
  add(kind, {cell, after.custom->block});
}

}  // namespace engine
