#include "sim/model/raycast/boxes.hpp"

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

FOR_EACH_CPU void draw_boxes(std::span<const Box> boxes, const Vector& x, const Vector& y,
                             BoxPixels& pixels) {
  pixels = BoxPixels{};
  for (const Box& box : boxes) {
    const Range columns(box.columns), rows(box.rows);
    if (!columns.meets_packet(x) || !rows.meets_packet(y)) continue;
    const std::uint32_t faded = box.columns >> 28;
    Mask covered = columns.holds(x) & rows.holds(y) & ~less(dither_threshold(x, y), faded);

    // The ray is in the box after the last slab that it enters, until the first that it leaves.
    Vector enters = all(kMost + 1), leaves{}, colour{};
    for (unsigned axis = 0; axis < 3; ++axis) {
      const Box::Slab& slab = box.slabs[axis];
      const Vector rate = slab.rate + static_cast<std::uint32_t>(slab.rate_right) * x +
                          static_cast<std::uint32_t>(slab.rate_down) * y;
      const Mask recedes = bit_of(rate, 23);
      const Vector speed = (rate ^ recedes) >> 5 & kMost;  // Q1.17
      const Vector near = at_most(product(speed, all(slab.near & kMost), 13), kMost);
      const Vector far = at_most(product(speed, all(slab.far & kMost), 13), kMost);
      if (const bool outside = slab.near >> 31 != 0; outside) {
        covered &= ~recedes;
        colour = select(less(near, enters), all(box.colours[axis]), colour);
        enters = least(near, enters);
      }
      leaves = most(leaves, select(recedes, near, far));
    }
    covered &= less(leaves, enters) & less(enters, kMost + 1);
    pixels = {select(covered, enters, pixels.nearness),
              select(covered, all(box.distance), pixels.distance),
              select(covered, colour, pixels.colour)};
  }
}

}  // namespace sim::raycast::inline PACKETS
