#include "engine/render/icon.hpp"

#include <algorithm>
#include <array>

#include "engine/base/noise.hpp"
#include "engine/base/vector.hpp"
#include "engine/render/recipes.hpp"

namespace engine {
namespace {

constexpr std::uint16_t kIconBackground = rgb565(0x30384C);
constexpr int kLastInDesign = Design::kSide - 1;

// In 256ths. It stands in for the raycaster's texture: some noise, and the pattern's joints.
int texel_brightness(Material material, const Int3& at) {
  const int along = at.x + at.z;
  const auto is_edge = [](int place) { return place % kLastInDesign == 0 ? 1 : 0; };
  const int grain = static_cast<int>(scramble(Design::index(at.x, at.y, at.z) + 1) % 32) - 16;
  switch (material) {
    case Material::kBrick:
      return at.y % 4 == 0 || (along + at.y / 4 * 2) % 4 == 0 ? 330 : 240 + grain;
    case Material::kPlanks: return at.y % 4 == 0 ? 190 : 256 + grain;
    case Material::kBark: return 256 + grain + (along % 2 == 0 ? 24 : -24);
    case Material::kGlass: return is_edge(at.x) + is_edge(at.y) + is_edge(at.z) > 1 ? 270 : 170;
    case Material::kCobble:
    case Material::kLeaves: return 256 + 4 * grain;
    case Material::kGrass:
    case Material::kEarth:
    case Material::kStone: return 256 + 2 * grain;
    default: return 256 + grain / 2;
  }
}

std::uint16_t brightened(std::uint32_t rgb, int brightness) {
  const auto channel = [&](int lsb, int bits) {
    return std::min<int>((rgb >> lsb & 255) * brightness >> 8, 255) >> (8 - bits);
  };
  return static_cast<std::uint16_t>(channel(16, 5) << 11 | channel(8, 6) << 5 | channel(0, 5));
}

// A texel is 4 pixels wide: one row of its top, over two of its sides.
void draw_texel(const BlockType& type, const Int3& at, std::span<std::uint16_t, kIconPixels> icon) {
  const Material material = type.mix[0].material;
  const int brightness = texel_brightness(material, at);
  const bool is_turf = material == Material::kGrass && at.y >= kLastInDesign - 1;
  const std::uint32_t side = is_turf ? type.top : type.side;
  const std::uint16_t left =
      brightened(side, type.emissive ? brightness * 15 / 16 : brightness * 13 / 16);
  const std::uint16_t right =
      brightened(side, type.emissive ? brightness * 7 / 8 : brightness * 5 / 8);
  const int column = 2 * (at.x - at.z + kLastInDesign);
  const int row = at.x + at.z + 2 * (kLastInDesign - at.y);
  std::uint16_t* pixel = &icon[row * kIconSide + column];
  std::fill_n(pixel, 4, brightened(type.top, brightness));
  for (int down = 0; down < 2; ++down) {
    pixel += kIconSide;
    pixel[0] = pixel[1] = left;
    pixel[2] = pixel[3] = right;
  }
}

}  // namespace

// From the back to the front, but for those that the next one along the line of sight hides.
void draw_icon(const Design& design, int turn, Block filling, const BlockTable& types,
               std::span<std::uint16_t, kIconPixels> icon) {
  std::ranges::fill(icon, kIconBackground);
  for (Int3 at; at.y <= kLastInDesign; ++at.y) {
    for (at.z = 0; at.z <= kLastInDesign; ++at.z) {
      for (at.x = 0; at.x <= kLastInDesign; ++at.x) {
        const Block block = turned_cell(design, turn, at.x, at.y, at.z);
        if (block == kAir || (std::max({at.x, at.y, at.z}) < kLastInDesign &&
                              turned_cell(design, turn, at.x + 1, at.y + 1, at.z + 1) != kAir)) {
          continue;
        }
        draw_texel(types[block == Design::kInherit ? filling : block], at, icon);
      }
    }
  }
}

void halve_icon(std::span<const std::uint16_t, kIconPixels> icon,
                std::span<std::uint16_t, kIconPixels / 4> half) {
  // With green in the upper half of a word, each channel has room for a sum.
  constexpr std::uint32_t kSpread = 0x07E0'F81F;
  const auto spread = [&](int at) { return icon[at] * 0x1'0001U & kSpread; };
  for (int n = 0; n < std::ssize(half); ++n) {
    const int at = n / (kIconSide / 2) * 2 * kIconSide + n % (kIconSide / 2) * 2;
    const std::uint32_t mean =
        (spread(at) + spread(at + 1) + spread(at + kIconSide) + spread(at + kIconSide + 1)) / 4 &
        kSpread;
    half[n] = static_cast<std::uint16_t>(mean | mean >> 16);
  }
}

}  // namespace engine
