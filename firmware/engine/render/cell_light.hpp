// The light in one cell, and what the raycaster makes of it: docs/design/light.md.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

namespace engine {

struct CellLight {
  static constexpr int kFull = 15;

  std::uint8_t sky = kFull;
  std::array<std::uint8_t, 3> lamps{};  // red, green and blue

  // The colour that plain light gives its one level of lamps.
  static constexpr std::array<std::uint8_t, 3> warm(std::uint8_t level) {
    const auto less = [level](int loss) {
      return static_cast<std::uint8_t>(std::max(level - loss, 0));
    };
    return {level, less(1), less(3)};
  }

  constexpr CellLight brightened(const CellLight& other) const {
    return {std::max(sky, other.sky),
            {std::max(lamps[0], other.lamps[0]), std::max(lamps[1], other.lamps[1]),
             std::max(lamps[2], other.lamps[2])}};
  }

  // Of the sky's light, in 128ths.
  constexpr unsigned sky_share() const {
    const unsigned eighths = 8U * sky;
    return 12 + (eighths * eighths * (180 - eighths) * 141 >> 20);
  }
  // In 256ths.
  static constexpr unsigned lamp_light(unsigned level) {
    return 8 * level * (8 * level + 64) * 189 >> 14;
  }

  friend bool operator==(const CellLight&, const CellLight&) = default;
};

}  // namespace engine
