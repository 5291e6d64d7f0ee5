#include "sim/model/raycast/normals.hpp"

namespace sim::raycast::inline PACKETS {

FOR_EACH_CPU void find_rounding(const Settings& settings, const Window& window,
                                const Events& events, const Materials& materials,
                                Rounding& rounding) {
  const Cells cell = cells_at(events.texel, Vector{});
  const Vector page = window.gather<std::uint32_t>(window.normal_table + 4 * cell.slot());
  const Vector normal = window.gather<std::uint16_t>((page & ~15U) + 2 * cell.cell_in_chunk());
  rounding.applies = events.has_face() & is_zero(events.ring) & ~events.in_design &
                     bit_of(page, 0) & bit_of(normal, 15) & ~materials.built;
  const auto size = [&](unsigned axis) INLINED_LAMBDA { return normal >> 5 * axis & 15; };
  const auto negative = [&](unsigned axis) INLINED_LAMBDA { return bit_of(normal, 5 * axis + 4); };
  Vector cosine{};
  for (unsigned axis = 0; axis < 3; ++axis) {
    const Mask opposed = negative(axis) ^ all_if(settings.sun_negative[axis]);
    cosine += size(axis) * (settings.sun[axis] >> 10) >> 4 ^ opposed;
  }
  rounding.sun = at_most(not_negative(cosine), 255);
  rounding.sky = blend(all(settings.negative_light[kY]), all(settings.positive_light[kY]),
                       ((128 + 8 * size(kY)) ^ negative(kY)) & 255);
}

}  // namespace sim::raycast::inline PACKETS
