#include "engine/blocks.hpp"

namespace engine {
namespace {

constexpr std::uint32_t rgb565(const Material& material, int shade) {
  const auto channel = [&](int lsb, int bits) {
    const int dark = static_cast<int>(material.darkest >> lsb & 255);
    const int light = static_cast<int>(material.lightest >> lsb & 255);
    const int value = dark + (light - dark) * shade / std::max(material.shades - 1, 1);
    return static_cast<std::uint32_t>((value * ((1 << bits) - 1) + 127) / 255);
  };
  return channel(16, 5) << 11 | channel(8, 6) << 5 | channel(0, 5);
}

}  // namespace

constinit const std::array<std::uint32_t, kBlockTypes> kColourTable = [] {
  std::array<std::uint32_t, kBlockTypes> table{};
  for (const Material& material :
       {kWater, kSand, kGrass, kEarth, kStone, kBedrock, kSnow, kBark, kBirchBark, kOakLeaves,
        kBirchLeaves, kMapleLeaves, kPineNeedles}) {
    for (int shade = 0; shade < material.shades; ++shade) {
      table[material.shade(shade)] = rgb565(material, shade) << 16 | rgb565(material, shade);
    }
  }
  for (const Material& flowers : {kPoppies, kButtercups}) {  // they grow on top of grass
    table[flowers.first] = rgb565(kGrass, 5) << 16 | rgb565(flowers, 0);
  }
  return table;
}();

}  // namespace engine
