#include "sim/raycast/shader.hpp"

#include <algorithm>

namespace sim::raycast {
namespace {

namespace r = regs::raycaster;

constexpr int kInsideLight = 64;  // of a block seen from within
constexpr int kOpaqueFog = 256;

// From `from` at weight 0 to `to` at weight 256.
int blend(int from, int to, int weight) { return from + ((to - from) * weight >> 8); }

// 0 to 15, fixed for each cell and unrelated between neighbours.
int speckle(const Cell& cell) {
  const auto shuffle = [](std::uint32_t n) {
    return 0x6B1E'4D08'F3A9'52C7ULL >> (n & 15) * 4 & 15;
  };
  return static_cast<int>(
      shuffle(shuffle(shuffle(cell.x ^ cell.z >> 4) ^ cell.z) ^ cell.y ^ cell.x >> 4));
}

// The 4x4 Bayer matrix, 0 to 15.
int dither_threshold(unsigned x, unsigned y) {
  const unsigned diagonal = x ^ y;
  return static_cast<int>((diagonal & 1) << 3 | (y & 1) << 2 | (diagonal & 2) | (y >> 1 & 1));
}

int face_light(const Registers& registers, const Ray& ray, Plane plane) {
  if (plane == kNoPlane) return kInsideLight;
  const unsigned axis = plane - kPlaneX;
  const regs::Field face = ray[axis].negative ? r::kLightXPositive : r::kLightXNegative;
  return static_cast<int>(face.get(registers[r::kLightX + 4 * axis]));
}

int fog_at(const Registers& registers, std::uint32_t distance) {
  const std::uint32_t quarters = distance >> 8, start = r::kFogStart.get(registers[r::kFog]) * 4;
  if (quarters < start) return 0;
  const std::uint32_t fog = (quarters - start) * r::kFogDensity.get(registers[r::kFog]) >> 10;
  return std::min(static_cast<int>(fog), kOpaqueFog);
}

}  // namespace

std::uint16_t shade(const Registers& registers, const Window& window, const Ray& ray,
                    const Ending& ending, unsigned x, unsigned y) {
  int colour = 0, light = 0, fog = kOpaqueFog;
  if (ending.hit) {
    const bool top = ending.plane == kPlaneY && ray[kY].negative;
    colour = window.colour(window.block_type(ending.cell), top);
    light = std::max(face_light(registers, ray, ending.plane) - 2 * speckle(ending.cell), 0);
    fog = fog_at(registers, ending.distance);
  }
  const int elevation = ray[kY].negative ? 0 : static_cast<int>(ray[kY].advance >> 10);

  // One channel, which is `bits` wide at `lsb` in RGB565 and at `sky_lsb` in the sky's colours.
  const auto channel = [&](int lsb, int bits, int sky_lsb) {
    const int narrow = colour >> lsb & ((1 << bits) - 1);
    const int lit = (narrow << (8 - bits) | narrow >> (2 * bits - 8)) * light >> 8;
    const int sky = blend(static_cast<int>(registers[r::kHorizon] >> sky_lsb & 255),
                          static_cast<int>(registers[r::kZenith] >> sky_lsb & 255), elevation);
    const int dithered = blend(lit, sky, fog) + (dither_threshold(x, y) >> (bits - 4));
    return std::min(dithered, 255) >> (8 - bits) << lsb;
  };
  return channel(11, 5, 16) | channel(5, 6, 8) | channel(0, 5, 0);
}

}  // namespace sim::raycast
