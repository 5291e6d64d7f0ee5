// The raycaster's registers, taken apart. docs/reference/registers.md gives their units.
#pragma once

#include <array>
#include <cstdint>

#include "sim/model/raycast/raycast_model.hpp"

namespace sim::raycast {

struct Settings {
  using Three = std::array<std::uint32_t, 3>;  // by axis, or by channel with blue first

  explicit Settings(const Registers& registers);

  bool native, banded;
  std::uint32_t first_ring, last_ring;
  Three eye;  // in 1/128 block
  Three corner, right, down;
  std::uint32_t view;
  std::uint32_t ceiling;  // the highest texel that a climbing ray looks at
  std::uint32_t fog_start, fog_density;
  Three horizon, zenith;
  Three negative_light, positive_light;

  bool textures, occlusion, water, customs, daylight, lamp, shadows, lamp_casts, outline;
  bool light, plain_light;  // never both
  bool normals;
  Three ambient, sunlight, glow, lamplight;
  Three sun;
  std::array<bool, 3> sun_negative;
  std::uint32_t shadow_reach, shadow_cuts;
  Three lamp_texel;
  std::uint32_t lamp_fade;
  std::uint32_t murk_colour, murk_density;
  std::uint32_t sharpness;
  std::uint32_t stars;
  Three outlined_block;
  std::uint32_t boxes, box_count;  // no boxes if the effect is off
};

}  // namespace sim::raycast
