#include "engine/render/viewport.hpp"

#include <algorithm>
#include <cstdlib>

#include "gen/regs.hpp"

namespace engine {

Viewport::Viewport(bool native, const Tile& tile)
    : native_(native),
      width_(regs::kScreenWidth / (native ? 1 : 2)),
      height_(regs::kScreenHeight / (native ? 1 : 2)),
      tile_(can_draw(tile)
                ? tile
                : Tile{static_cast<std::uint16_t>(width_), static_cast<std::uint16_t>(height_)}) {}

// Every ray must be shorter than 2, and the one through the picture's middle is 1 long.
bool Viewport::can_draw(const Tile& tile) const {
  const std::int64_t longer = std::max(tile.picture_width, tile.picture_height);
  if (tile.is_screen() || longer > Tile::kLongestSide) return false;
  // From the middle, in half pixels.
  const auto farthest = [](int first, int count, int side) -> std::int64_t {
    return std::max(std::abs(2 * first - side), std::abs(2 * (first + count) - side));
  };
  const std::int64_t across = farthest(tile.left, width_, tile.picture_width);
  const std::int64_t down = farthest(tile.top, height_, tile.picture_height);
  return across * across + down * down < 3 * longer * longer;
}

int Viewport::span() const { return std::max(tile_.picture_width, tile_.picture_height); }

Rays Viewport::rays(const Camera& camera) const {
  Rays rays = picture_rays(camera);
  for (const auto axis : {&Int3::x, &Int3::y, &Int3::z}) {
    rays.corner.*axis =
        static_cast<int>(rays.corner.*axis + std::int64_t{rays.right.*axis} * tile_.left +
                         std::int64_t{rays.down.*axis} * tile_.top);
  }
  return rays;
}

// Seen squarely in a picture 400 wide, a texel fills a pixel from 25 blocks, and 16 log2(25) is 74.
// A little less has each octave gone before it could flicker. Twice the pixels add 16.
std::uint32_t Viewport::sharpness() const {
  constexpr std::uint32_t kAt200 = 54;
  constexpr int kFraction = 1 << 6;
  constexpr int kHalfAStepOver200 = 13'080;  // 200 * 2^(1/32), in 1 / kFraction
  constexpr int kGrowth = 2'902;             // 2^(1/16) - 1, in 2^-16
  std::uint32_t sixteenths = kAt200;
  for (int next = kHalfAStepOver200; next <= span() * kFraction; next += next * kGrowth >> 16) {
    ++sixteenths;
  }
  return sixteenths;
}

}  // namespace engine
