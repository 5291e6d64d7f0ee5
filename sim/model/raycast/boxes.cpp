#include "sim/model/raycast/boxes.hpp"

#include "sim/model/raycast/texture.hpp"

namespace sim::raycast::inline PACKETS {
namespace {

constexpr std::uint32_t kMost = (1U << 18) - 1;

// A range of columns or rows, with the first in the low half and the last in the high half.
struct Range {
  std::uint32_t first, last;

  explicit Range(std::uint32_t word) : first(word & 1023), last(word >> 16 & 1023) {}
  INLINED bool meets_packet(const Vector& at) const {
    return first <= at[kPacketRays - 1] && at[0] <= last;
  }
  INLINED Mask holds(const Vector& at) const { return ~less(at, first) & less(at, last + 1); }
};

// How the rays cross the three slabs, and which they enter last.
struct Crossings {
  Triple speed;  // Q1.17
  Triple recedes;
  Vector plane;
};

// The gain at the texel where each ray meets the box. It is found as for a block's face.
INLINED Vector texture_of(const Settings& settings, const Box& box, const Crossings& crossings,
                          const Vector& nearness) {
  Headings headings{};
  Rays reciprocals;
  headings.advance[kX] = nearness & kMost;
  set_up(headings, reciprocals);
  const Vector stride = reciprocals.stride[kX] & ~equal(reciprocals.advance[kX], 0);
  const Vector depth = select(less(nearness, Rays::kLeastSteep), stride * box.distance >> 8,
                              product(stride, all(box.distance), 16)) &
                       kMost;  // in blocks, Q8.10

  Events face{};
  face.hits = all_if(true);
  face.plane = crossings.plane;
  face.distance = all(box.distance >> 1);
  face.ring = all(1);  // where nothing is outlined
  for (unsigned axis = 0; axis < 3; ++axis) {
    const Box::Slab& slab = box.slabs[axis];
    const Mask backwards = crossings.recedes[axis] ^ all_if((slab.near >> 30 & 1) != 0);
    const Vector place = (slab.far >> 18) + (product(depth, crossings.speed[axis], 18) ^ backwards);
    face.texel[axis] = place >> 6 & 255 & ~face.is_across(axis);
    headings.advance[axis] = at_most(crossings.speed[axis] << 1, kMost);
  }
  Materials materials{};
  materials.recipe = all((box.slabs[0].near >> 18 & 1023) | (box.slabs[1].near >> 18 & 1023) << 10);
  Texels texels;
  find_texels(settings, face, materials, headings, texels);
  return texels.gain;
}

}  // namespace

FOR_EACH_CPU std::vector<Box> read_boxes(const Settings& settings, const Window& window) {
  std::vector<Box> boxes;
  for (std::uint32_t address = settings.boxes; boxes.size() < settings.box_count;) {
    std::array<std::uint32_t, sizeof(Box) / 4> words{};
    for (std::uint32_t& word : words) word = window.read<std::uint32_t>((address += 4) - 4);
    boxes.push_back(std::bit_cast<Box>(words));
  }
  return boxes;
}

FOR_EACH_CPU void draw_boxes(const Settings& settings, std::span<const Box> boxes, const Vector& x,
                             const Vector& y, BoxPixels& pixels, FrameCounts& counts) {
  pixels = BoxPixels{};
  for (const Box& box : boxes) {
    const Range columns(box.columns), rows(box.rows);
    if (!columns.meets_packet(x) || !rows.meets_packet(y)) continue;
    const std::uint32_t faded = box.columns >> 28;
    Mask covered = columns.holds(x) & rows.holds(y);
    counts.box_pixels += count(covered);
    covered &= ~less(dither_threshold(x, y), faded);

    // The ray is in the box after the last slab that it enters, until the first that it leaves.
    Vector enters = all(kMost + 1), leaves{}, colour{};
    Crossings crossings{};
    for (unsigned axis = 0; axis < 3; ++axis) {
      const Box::Slab& slab = box.slabs[axis];
      const Vector rate = slab.rate + static_cast<std::uint32_t>(slab.rate_right) * x +
                          static_cast<std::uint32_t>(slab.rate_down) * y;
      const Mask recedes = bit_of(rate, 23);
      const Vector speed = (rate ^ recedes) >> 5 & kMost;
      crossings.speed[axis] = speed;
      crossings.recedes[axis] = recedes;
      const Vector near = at_most(product(speed, all(slab.near & kMost), 13), kMost);
      const Vector far = at_most(product(speed, all(slab.far & kMost), 13), kMost);
      if (const bool outside = slab.near >> 31 != 0; outside) {
        covered &= ~recedes;
        colour = select(less(near, enters), all(box.colours[axis]), colour);
        crossings.plane = select(less(near, enters), all(kPlaneX + axis), crossings.plane);
        enters = least(near, enters);
      }
      leaves = most(leaves, select(recedes, near, far));
    }
    covered &= less(leaves, enters) & less(enters, kMost + 1);
    if (!any(covered)) continue;
    pixels = {select(covered, enters, pixels.nearness),
              select(covered, all(box.distance), pixels.distance),
              select(covered, colour, pixels.colour),
              select(covered, texture_of(settings, box, crossings, enters), pixels.gain)};
  }
}

}  // namespace sim::raycast::inline PACKETS
