#include "engine/systems/machines/circuit.hpp"

#include <algorithm>

namespace engine {

[[gnu::hot]] Custom Circuit::at(const Int3& cell) const {
  const Custom* const custom = find_custom(grid_.chunk_of(cell), index_in_chunk(cell));
  return custom != nullptr ? *custom : Custom{};
}

// A chunk's list is in order, so a neighbour n cells on is within n places of the cell's own.
[[gnu::hot]] Circuit::Sides Circuit::round(const Int3& cell) const {
  constexpr std::array<int, 3> kStrides{kChunkArea, 1, kChunkSide};  // as in kFaces
  const std::span<const Custom> customs = grid_.chunk_of(cell).customs();
  const int index = static_cast<int>(index_in_chunk(cell)), count = std::ssize(customs);
  const int place = std::ranges::lower_bound(customs, index, {}, &Custom::cell) - customs.begin();
  const auto find = [&](int wanted, int first, int end) {
    const auto last = customs.begin() + std::min(end, count);
    const auto found = std::ranges::lower_bound(customs.begin() + std::max(first, 0), last, wanted,
                                                {}, &Custom::cell);
    return found != last && found->cell == wanted ? *found : Custom{};
  };
  Sides sides;
  unsigned beyond = 0;  // a bit for each face that is the chunk's too
  for (unsigned axis = 0; axis < kStrides.size(); ++axis) {
    const int stride = kStrides[axis], along = index & (kChunkSide - 1) * stride;
    if (along == 0) beyond |= 1U << 2 * axis;
    if (along == (kChunkSide - 1) * stride) beyond |= 2U << 2 * axis;
    sides[2 * axis] = find(index - stride, place - stride, place);
    sides[2 * axis + 1] = find(index + stride, place, place + stride + 1);
  }
  for (unsigned face = 0; beyond >> face != 0; ++face) {
    if ((beyond >> face & 1) != 0) sides[face] = at(cell + kFaces[face]);
  }
  return sides;
}

[[gnu::hot]] bool Circuit::has_source(const Custom& conductor, const Sides& sides) const {
  if (is_hinged(conductor.design)) return (conductor.block & kPowered) != 0;
  for (unsigned face = 0; face < kFaces.size(); ++face) {
    if (!is_wire(sides[face].design) && is_giving(sides[face], kFaces[face ^ 1])) return true;
  }
  return false;
}

// What takes its signal from behind alone is deaf to switches beyond a block, as wire is.
bool Circuit::has_signal(const Int3& cell, const Custom& part) const {
  const bool hears_through = ports_of(part.design, types_).in != Ports::kBack;
  return std::ranges::any_of(kFaces, [&](const Int3& face) {
    if (!takes(part, face)) return false;
    const Int3 next = cell + face;
    const Custom there = at(next);
    if (is_giving(there, opposite(face))) return true;
    return hears_through && grid_.matter(next) != kAir && !is_machine(there, types_) &&
           has_live_switch(next);
  });
}

bool Circuit::has_live_switch(const Int3& block) const {
  const Sides sides = round(block);
  for (unsigned face = 0; face < kFaces.size(); ++face) {
    if (is_on(sides[face]) && mount_of(sides[face]) == kFaces[face ^ 1]) return true;
  }
  return false;
}

}  // namespace engine
