#include "engine/systems/machines/circuit.hpp"

#include <algorithm>

namespace engine {

[[gnu::section(".text.wires")]] Custom Circuit::at(const Int3& cell) const {
  const Custom* const custom = find_custom(grid_.chunk_of(cell), index_in_chunk(cell));
  return custom != nullptr ? *custom : Custom{};
}

// A chunk's list is in order, so a neighbour n cells on is within n places of the cell's own.
[[gnu::section(".text.wires")]] Circuit::Place Circuit::round(const Int3& cell) const {
  constexpr std::array<int, 3> kStrides{kChunkArea, 1, kChunkSide};  // as in kFaces
  const ChunkData& chunk = grid_.chunk_of(cell);
  const Custom* const customs = chunk.customs().data();
  const int index = static_cast<int>(index_in_chunk(cell)),
            count = static_cast<int>(chunk.custom_count);
  const auto first_from = [customs](int wanted, int first, int end) {
    while (first < end) {
      const int middle = (first + end) >> 1;
      customs[middle].cell < wanted ? first = middle + 1 : end = middle;
    }
    return first;
  };
  const auto find = [&](int wanted, int first, int last) {
    if (first > last || wanted < customs[first].cell || wanted > customs[last].cell)
      return Custom{};
    const Custom& found = customs[first_from(wanted, first, last)];
    return found.cell == wanted ? found : Custom{};
  };

  Place place{{chunk.cells[index]}, {}};
  const int below = first_from(index, 0, count);
  const bool has_own = below < count && customs[below].cell == index;
  const int above = has_own ? below + 1 : below;
  if (has_own) place.own.custom.emplace(customs[below]).cell = 0;
  unsigned beyond = 0;  // a bit for each face that is the chunk's too
  for (unsigned axis = 0; axis < kStrides.size(); ++axis) {
    const int stride = kStrides[axis], along = index & (kChunkSide - 1) * stride;
    if (along == 0) beyond |= 1U << 2 * axis;
    if (along == (kChunkSide - 1) * stride) beyond |= 2U << 2 * axis;
    place.sides[2 * axis] = find(index - stride, std::max(below - stride, 0), below - 1);
    place.sides[2 * axis + 1] = find(index + stride, above, std::min(above + stride, count) - 1);
  }
  for (unsigned face = 0; beyond >> face != 0; ++face) {
    if ((beyond >> face & 1) != 0) place.sides[face] = at(cell + kFaces[face]);
  }
  return place;
}

[[gnu::section(".text.wires")]] bool Circuit::has_source(const Custom& conductor,
                                                         const Sides& sides) const {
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
    if (!hears_through || is_machine(there, types_)) return false;
    return (there.block != kAir || grid_.is_solid(grid_.cube(next))) && has_live_switch(next);
  });
}

bool Circuit::has_live_switch(const Int3& block) const {
  const Sides sides = round(block).sides;
  for (unsigned face = 0; face < kFaces.size(); ++face) {
    if (is_on(sides[face]) && mount_of(sides[face]) == kFaces[face ^ 1]) return true;
  }
  return false;
}

}  // namespace engine
