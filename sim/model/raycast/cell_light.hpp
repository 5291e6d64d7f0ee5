// The light that is stored in the cells, as it falls on each face (docs/design/light.md).
#pragma once

#include "sim/model/raycast/traversal.hpp"

namespace sim::raycast::inline PACKETS {

// Levels are Q4.3.
struct CellLight {
  static constexpr std::uint32_t kFull = 15 << 3;

  // While these are false, the levels are full and 0, and need not be filled in.
  bool is_sheltered = false, has_lamps = false;
  Vector sky;
  Triple lamps;  // in 256ths, with what has bounced
  // For FrameCounts.
  unsigned smoothed = 0, bounced = 0;
  Mask in_page{};

  // Of the sky's light, in 128ths.
  INLINED Vector sky_share() const { return 12 + (sky * sky * (180 - sky) * 141 >> 20); }
};

// Only a ray that has met a face gets any but the open sky's.
void find_smooth_light(const Settings& settings, const Window& window, const Events& events,
                       CellLight& light);
void find_plain_light(const Window& window, const Events& events, CellLight& light);

}  // namespace sim::raycast::inline PACKETS
