#include "engine/render/daylight.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

namespace engine {
namespace {

constexpr Angle kTilt = degrees(35);  // of the sun's path, from overhead

constexpr int kFirstStars = 12;  // the sun's depth, as in a Mood

struct Mood {
  int height;  // the sine of the sun's angle along its path, in 256ths
  std::uint32_t horizon, zenith, glow, ambient, sunlight;
};

// The direct light is 0 where the moon takes over from the sun.
constexpr std::array<Mood, 7> kMoods{{
    {-256, 0x182440, 0x040818, 0x405478, 0x303C5C, 0x182030},
    {-70, 0x182440, 0x040818, 0x405478, 0x303C5C, 0x182030},
    {-24, 0x54486C, 0x101C48, 0x54486C, 0x44486C, 0x080C14},
    {0, 0xD88C78, 0x284080, 0xD88C78, 0x646080, 0x000000},
    {24, 0xF0B88C, 0x3868B0, 0xFFD890, 0x787890, 0xA0642C},
    {110, 0xC8DCEC, 0x1460C8, 0xFFF8E0, 0x8C98B0, 0x5C523C},
    {257, 0xC4DCF2, 0x0A58C8, 0xFFFFF8, 0x94A0B8, 0x4A4434},
}};

constexpr std::uint32_t each_channel(auto level) {
  return level(16) << 16 | level(8) << 8 | level(0);
}

// Both are in 2^-30.
int times(int a, int b) { return static_cast<int>(std::int64_t{a} * b >> 30); }

}  // namespace

int Daylight::openness(const Int3& normal) {
  // Faces that look along x are a little darker than those along z, so that corners show in shade.
  return 208 + (normal.y >> 22) * 47 / 256 - (std::abs(normal.x) >> 22) * 24 / 256;
}

std::uint32_t Daylight::shade(std::uint32_t rgb, const Int3& normal, const CellLight& place) const {
  const int cosine = times(normal.x, sun.x) + times(normal.y, sun.y) + times(normal.z, sun.z);
  unsigned facing = std::max(cosine, 0) >> 22, open = openness(normal);
  if (place.sky != CellLight::kFull) {
    facing = facing * place.sky_share() >> 7;
    open = open * place.sky_share() >> 7;
  }
  return each_channel([&](int lsb) {
    unsigned light = (ambient >> lsb & 255) * open + 2 * (sunlight >> lsb & 255) * facing;
    if (const unsigned lamps = place.lamps[2 - lsb / 8]; lamps != 0) {
      light = std::max(light, std::min(light + (CellLight::lamp_light(lamps) << 8), 1U << 16));
    }
    return std::min((rgb >> lsb & 255) * light >> 16, std::uint32_t{255});
  });
}

unsigned Daylight::lamp_strength(const CellLight& place) const {
  constexpr int kDusk = 0x48, kDay = 0x88;  // the green of the ambient light
  const int green = static_cast<int>((ambient >> 8 & 255) * place.sky_share() >> 7);
  return 256 * std::clamp(kDay - green, 0, kDay - kDusk) / (kDay - kDusk);
}

Daylight daylight_at(Angle time) {
  const int east = sine(time), up = -cosine(time);
  const int sign = up < 0 ? -1 : 1;
  const Mood* next = &kMoods[1];
  while (next->height <= up >> 22) ++next;
  const Mood& last = next[-1];
  const int weight = ((up >> 14) - last.height * 256) / (next->height - last.height);
  const auto between = [&](std::uint32_t Mood::* colour) {
    return each_channel([&](int lsb) {
      const int from = last.*colour >> lsb & 255, to = next->*colour >> lsb & 255;
      return static_cast<std::uint32_t>(from + ((to - from) * weight >> 8));
    });
  };
  return {{sign * east, times(sign * up, cosine(kTilt)), times(sign * up, sine(kTilt))},
          between(&Mood::horizon),
          between(&Mood::zenith),
          between(&Mood::glow),
          between(&Mood::ambient),
          between(&Mood::sunlight),
          static_cast<std::uint32_t>(std::clamp(-(up >> 22) - kFirstStars, 0, 50) * 3)};
}

}  // namespace engine
