// Colours as the picker chooses them.
#pragma once

#include <algorithm>
#include <cstdint>

namespace engine {

struct Hsl {
  static constexpr int kHues = 36, kFullSaturation = 10, kWhite = 16;

  int hue = 0;  // red is 0, green a third of the way round, and blue two thirds
  int saturation = 0;
  int lightness = 0;  // the purest colours are halfway to white

  // 0xRRGGBB, by the formula of CSS Color 4.
  constexpr std::uint32_t rgb() const {
    constexpr int kSector = kHues / 12, kScale = kFullSaturation * kSector;
    const int swing = saturation * std::min(lightness, kWhite - lightness);
    const auto channel = [&](int sector) -> std::uint32_t {
      const int place = (sector * kSector + hue) % kHues;
      const int slope =
          std::clamp(std::min(place - 3 * kSector, 9 * kSector - place), -kSector, kSector);
      return ((lightness * kScale - swing * slope) * 255 + kScale * kWhite / 2) / (kScale * kWhite);
    };
    return channel(0) << 16 | channel(8) << 8 | channel(4);
  }
};

}  // namespace engine
