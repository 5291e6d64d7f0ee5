// A small scene on a white floor, and its pictures, for tests of what the effects mean.
#pragma once

#include <cmath>

#include "tests/raycast/scene.hpp"

namespace test {

struct FloorScene : Scene {
  static constexpr int kSide = 256;
  static constexpr std::uint16_t kWhite = 0xFFFF, kGrey = 0x8410, kRed = 0xF800, kBlue = 0x001F;

  struct Rgb {
    int red, green, blue;
    bool operator==(const Rgb&) const = default;
  };
  struct Photo {
    std::vector<std::uint16_t> pixels;
    Rgb at(int x, int y) const {
      const int pixel = pixels.at(y * kSide + x);
      return {(pixel >> 11) * 255 / 31, (pixel >> 5 & 63) * 255 / 63, (pixel & 31) * 255 / 31};
    }
    int light(int x, int y) const { return at(x, y).green; }
    Rgb middle() const { return at(kSide / 2, kSide / 2); }
  };

  // Where `things` has air below y = 0, the floor is. There is no fog and no dither.
  explicit FloorScene(const World& things, unsigned rings = 1)
      : Scene(
            [&](const Int3& at) -> std::uint8_t {
              const std::uint8_t type = things(at);
              return type == kAir && at[1] < 0 ? std::uint8_t{kStone} : type;
            },
            {16, 0, 16}, rings) {
    registers[regs::raycaster::kFog] = 0;
    registers[regs::raycaster::kMode] |= regs::raycaster::kModeBanded.mask;
    registers[regs::raycaster::kSharpness] = 255;
    paint(kStone, kWhite);
    look_down();
  }

  // From the usual place, pixel (i, j) shows the floor's texel at x = i, z = j.
  void look_down(const Real3& eye = {16, 16, 16}) { look(eye, 0, -90, {kSide, kSide}, true); }
  void look_level(const Real3& eye, double yaw) { look(eye, yaw, 0, {kSide, kSide}, true); }

  // Textures are always on, since they take the speckle away. A recipe of 0 has none.
  Photo take(std::initializer_list<regs::Field> effects = {}) {
    registers[regs::raycaster::kEffects] = regs::raycaster::kEffectsTextures.mask;
    for (const regs::Field& effect : effects) registers[regs::raycaster::kEffects] |= effect.mask;
    return {sim::raycast::draw_picture(registers, ram, {kSide, kSide}).pixels};
  }
};

inline std::uint8_t nothing(const Int3& /*at*/) { return kAir; }

// Fills the blocks from `low` to `high`.
inline World cuboid(std::uint8_t type, Int3 low, Int3 high) {
  return [=](const Int3& at) -> std::uint8_t {
    for (unsigned axis = 0; axis < 3; ++axis) {
      if (at[axis] < low[axis] || at[axis] > high[axis]) return kAir;
    }
    return type;
  };
}

// The distance, in lengths of `direction`, at which a ray enters a box; infinite if it misses.
inline double enters_box(const Real3& from, const Real3& direction, const Real3& low,
                         const Real3& high) {
  double enters = 0, leaves = HUGE_VAL;
  for (unsigned axis = 0; axis < 3; ++axis) {
    const double a = (low[axis] - from[axis]) / direction[axis];
    const double b = (high[axis] - from[axis]) / direction[axis];
    enters = std::max(enters, std::min(a, b));
    leaves = std::min(leaves, std::max(a, b));
  }
  return enters < leaves ? enters : HUGE_VAL;
}

}  // namespace test
