#include "engine/light/bounce/surroundings.hpp"

#include <algorithm>
#include <cstdlib>

#include "engine/base/square_root.hpp"

namespace engine::light {
namespace {

constexpr std::uint32_t kStoppingKinds = 0x5555'5555;  // solid and custom; absent and mixed
constexpr int kStopped = -1, kNoAxis = -1;

// How large the clear box round a child is, as a power of two: 1 for its octant, 0 for itself.
[[gnu::always_inline]] inline int clearance(const Node& node, unsigned child) {
  const std::uint32_t octant = node[child / 16] >> (child & 8) * 2;
  if ((octant & kStoppingKinds >> 16) == 0) return 1;
  return -static_cast<int>(octant >> child % 8 * 2 & 1);
}

// Likewise round a cell of a chunk, in cells.
[[gnu::always_inline]] inline int clearance(const Surroundings::Nodes& nodes, unsigned cell) {
  const unsigned brick = cell / kChildren;
  if (const int bits = clearance(*nodes.chunk, brick); bits != kStopped) return 2 + bits;
  if (child_of(*nodes.chunk, brick) != kMixed) return kStopped;
  return clearance(nodes.bricks[brick], cell % kChildren);
}

int longest_of(const Triple& offset) {
  return std::max({std::abs(offset[0]), std::abs(offset[1]), std::abs(offset[2])});
}

// A ray along one axis, mirrored so that it moves upwards.
struct Course {
  int mirror, at;
  unsigned speed, inverse;

  Course(int from, const Heading& heading, unsigned axis)
      : mirror(heading.along[axis] >> 15),
        at(from ^ mirror),
        speed(std::abs(heading.along[axis])),
        inverse(heading.inverse[axis]) {}

  int place(int shift) const { return (at ^ mirror) >> shift; }
  // To the last point in this box, whose size less one is `mask`.
  unsigned room(unsigned mask) const { return ~at & mask; }
  unsigned time_to_leave(unsigned mask) const { return (room(mask) + 1) * inverse >> 8; }
  void advance(unsigned time, unsigned mask) {
    at += static_cast<int>(std::min(time * speed / Heading::kWhole, room(mask)));
  }
  unsigned leave(unsigned mask) { return at = (at | static_cast<int>(mask)) + 1; }
};

}  // namespace

[[gnu::section(".text.bounce")]] Heading Heading::of(const Triple& offset) {
  constexpr int kLeastSize = 17;  // for an inverse of 16 bits
  const int longest = std::max(longest_of(offset), 1);
  Heading heading{};
  for (unsigned axis = 0; axis < 3; ++axis) {
    const bool is_longest = std::abs(offset[axis]) == longest;
    const int size = is_longest ? kWhole : std::abs(offset[axis]) * kWhole / longest;
    heading.along[axis] = static_cast<std::int16_t>(offset[axis] < 0 ? -size : size);
    heading.inverse[axis] = is_longest ? 256 : 256 * kWhole / std::max(size, kLeastSize);
  }
  return heading;
}

[[gnu::cold]] void Surroundings::look_from(const Int3& eye, int first_ring) {
  constexpr int kPeriod = (Place::kMask + 1) * kChunkSide << (kStoredRings - 1);
  first_ring_ = first_ring;
  eye_ = {eye.x & (kPeriod - 1), eye.y & (kPeriod - 1), eye.z & (kPeriod - 1)};
  for (int ring = 0; ring < kStoredRings; ++ring) {
    for (unsigned axis = 0; axis < 3; ++axis) {
      eye_chunks_[ring][axis] = eye_[axis] >> (kChunkBits + ring);
    }
  }
}

unsigned Surroundings::distance_to(const Triple& cube, int bits) const {
  int squared = 0;
  for (unsigned axis = 0; axis < 3; ++axis) {
    const int low = cube[axis] * (1 << bits) - eye_[axis];
    const int gap = std::max({low, -low - (1 << bits), 0});
    squared += gap * gap;
  }
  return square_root(squared);
}

Spot Surroundings::chunk_of(const Entry& entry) const {
  constexpr int kHalf = (Place::kMask + 1) / 2;
  const auto& [ring, x, y, z] = entry.place;
  const Triple& eye = eye_chunks_[ring];
  const auto near = [](int low, int to) {
    return to + ((low - to + kHalf) & Place::kMask) - kHalf;
  };
  return {ring, {near(x, eye[0]), near(y, eye[1]), near(z, eye[2])}};
}

[[gnu::cold]] bool Surroundings::is_drawn(const Spot& chunk) const {
  if (chunk.ring < first_ring_ || find(chunk) == nullptr) return false;
  const auto [x, y, z] = chunk.at;
  for (int n = 0; n < 8 && chunk.ring > first_ring_; ++n) {
    if (!find({chunk.ring - 1, {2 * x + n % 2, 2 * y + n / 4, 2 * z + n / 2 % 2}})) return true;
  }
  return chunk.ring == first_ring_;
}

[[gnu::cold]] Surroundings::Nodes Surroundings::nodes_of(const Spot& chunk) const {
  const Entry* const entry = find(chunk);
  if (entry == nullptr) return {};
  const unsigned slot = entry->place.slot();
  return {&window_.chunk_nodes_[slot], &window_.brick_nodes_[slot * kChildren]};
}

[[gnu::section(".text.bounce")]] Block Surroundings::block_at(const Spot& cell) const {
  return window_.materials_in(cell.chunk().slot()).at(number_of(cell.at));
}

[[gnu::section(".text.bounce")]] CellLight Surroundings::light_at(const Spot& cell) const {
  const auto [x, y, z] = cell.at;
  return map_.page_of(map_[cell.chunk().slot()].descriptor).at(index_in_chunk({x, y, z}));
}

[[gnu::section(".text.bounce")]] int Surroundings::ring_at(const Triple& point) const {
  int ring = first_ring_;
  while (ring < kStoredRings && find(Spot::holding(point, ring).chunk()) == nullptr) ++ring;
  return ring;
}

// It crosses the largest clear box that the nodes show. Like the raycaster's rays it goes on in a
// coarser ring where a chunk is absent; but it stops only in the finest that has the place.
[[gnu::section(".text.bounce")]] Surroundings::Landing Surroundings::trace(const Triple& from,
                                                                           const Heading& heading,
                                                                           int length) const {
  Course x(from[0], heading, 0), y(from[1], heading, 1), z(from[2], heading, 2);
  int gone = 0, axis = kNoAxis;
  const auto point = [&] { return Triple{x.place(0), y.place(0), z.place(0)}; };
  // Returns whether it is still in the chunk.
  const auto cross = [&](int bits, int chunk_bits) __attribute__((always_inline)) {
    const unsigned mask = (1U << bits) - 1;
    const unsigned by_x = x.time_to_leave(mask), by_y = y.time_to_leave(mask),
                   by_z = z.time_to_leave(mask), time = std::min({by_x, by_y, by_z});
    const auto leave = [&](int along, Course& by, Course& other, Course& third) {
      axis = along;
      other.advance(time, mask);
      third.advance(time, mask);
      return by.leave(mask) << (32 - chunk_bits) != 0;
    };
    gone += static_cast<int>(time);
    return time == by_x ? leave(0, x, y, z) : time == by_y ? leave(1, y, z, x) : leave(2, z, x, y);
  };
  for (int ring = ring_at(from); ring < kStoredRings && gone < length;) {
    const int shift = kPointBits + ring, whole = shift + kChunkBits;
    const Spot chunk{ring, {x.place(whole), y.place(whole), z.place(whole)}};
    const Node& region =
        window_.next_regions_[Window::region_of({ring, {chunk.at[0], chunk.at[1], chunk.at[2]}})];
    const unsigned in_region = number_of(chunk.at) % kChildren;
    if (const int bits = clearance(region, in_region); bits != kStopped) {
      cross(whole + bits, whole);
      continue;
    }
    if (child_of(region, in_region) == kAbsent) {
      ++ring;
      continue;
    }
    const Nodes nodes{&window_.chunk_nodes_[chunk.slot()],
                      &window_.brick_nodes_[chunk.slot() * kChildren]};
    int bits = 0;
    do {
      bits = clearance(nodes, number_of({x.place(shift), y.place(shift), z.place(shift)}));
    } while (bits != kStopped && cross(shift + bits, whole) && gone < length);
    if (bits != kStopped) continue;
    if (ring > first_ring_ && ring_at(point()) < ring) {
      ring = ring_at(point());
      continue;
    }
    if (axis == kNoAxis) return {Landing::On::kFace, 0, kNoSlot, gone, {}};
    const unsigned normal = 2 * axis + (heading.along[axis] < 0 ? 1 : 0);
    const Spot front = Spot::holding(stepped(point(), normal), ring);
    return {Landing::On::kFace, static_cast<std::uint8_t>(normal),
            static_cast<std::uint16_t>(front.chunk().slot()), gone, front};
  }
  return {Landing::On::kNothing, 0, kNoSlot, std::min(gone, length), {}};
}

[[gnu::cold]] bool Surroundings::is_outdoors(const Triple& from, const Heading& heading,
                                             int length) const {
  const Triple point = heading.beyond(from, length - kShortOfAFace);
  const int ring = ring_at(point);
  return ring < kStoredRings && find(Spot::holding(point, ring).chunk())->descriptor == kOpenSky;
}

bool Surroundings::sees(const Triple& from, const Triple& to) const {
  const Triple offset{to[0] - from[0], to[1] - from[1], to[2] - from[2]};
  return trace(from, Heading::of(offset), longest_of(offset)).on != Landing::On::kFace;
}

}  // namespace engine::light
