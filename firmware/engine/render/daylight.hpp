// The sun, the moon and the colours of the sky, at any time of day.
#pragma once

#include <cstdint>

#include "engine/base/camera.hpp"
#include "engine/render/cell_light.hpp"

namespace engine {

inline constexpr int kMinutesPerDay = 24 * 60;

// The time of day as an angle, so that it wraps by itself: 0 is midnight, and half a turn noon.
constexpr Angle time_of_day(int minutes) {
  return static_cast<Angle>(static_cast<std::uint32_t>(minutes) * ((1ULL << 32) / kMinutesPerDay));
}

// Colours are 0xRRGGBB, in the units of the raycaster's registers of the same names.
struct Daylight {
  Int3 sun;  // a unit vector towards it, in 2^-30; at night, towards the moon
  std::uint32_t horizon, zenith, glow, ambient, sunlight;
  std::uint32_t stars = 0;

  // The share of the ambient light, of 255, on a face with this unit normal.
  static int openness(const Int3& normal);
  // The colour of an unshadowed face.
  std::uint32_t shade(std::uint32_t rgb, const Int3& normal, const CellLight& place = {}) const;
  // How much of a carried lamp's light is left there, of 256. By day the eye does not notice it.
  unsigned lamp_strength(const CellLight& place) const;
};

// The sun rises towards +x at 6:00 and passes on the side of +z.
Daylight daylight_at(Angle time);

}  // namespace engine
