// What version-1.vxb and version-1.flash hold. Those files and this one must never change.
#pragma once

#include <memory>

#include "engine/content/world_settings.hpp"
#include "engine/storage/records.hpp"

namespace version_1 {

using namespace engine;

inline constexpr int kChunks = 40;   // along x, at y = 6 and z = -1
inline constexpr int kRemoved = 39;  // by a save, which also gave chunk 0 the contents of this one

inline std::unique_ptr<ChunkData> chunk(int number) {
  auto data = std::make_unique<ChunkData>();
  const int cells = number == 1 ? 300 : 256 * (number % 5);
  for (int cell = 0; cell < cells; ++cell) {
    data->cells[cell] = number == 1 ? cell + 1 : cell % 16 < 5 ? 256 : (64 + number % 8) | kBuilt;
  }
  data->add({4000, 64, 1, 256});
  data->add({4002, 64, 1, 256});
  data->add({static_cast<std::uint16_t>(2000 + number), 0, 3, 69});
  return data;
}

inline Design design() {
  Design steps;
  for (int cell = 0; cell < 512; cell += 3) steps.cells[cell] = Design::kInherit;
  return steps;
}

inline WorldSettings settings() {
  WorldSettings world{.generator = 1, .seed = 0xC0FFEE, .size = 4000, .near_radius = 640};
  world.dimensions.fill({TerrainMode::kBoth,
                         30,
                         600,
                         35,
                         3,
                         900,
                         130,
                         4,
                         300,
                         110,
                         90,
                         1,
                         44,
                         11,
                         210,
                         2,
                         80,
                         120,
                         9,
                         17,
                         5,
                         7});
  world.dimensions[3].mode = TerrainMode::k3d;
  return world;
}

inline constexpr storage::NamedBlockType kType{
    {Substance::kGlass, true, 0x112233, 0x445566, {{{Material::kGlass, 3}, {Material::kLamp, 1}}}},
    storage::Name("néon")};
inline constexpr storage::Place kStart{{{1 << 15, 2 << 16, -(1LL << 40)}, 1 << 30, -5}, true, 0};
inline constexpr storage::Place kPlayer{{{40 << 16, 108 << 16, 12 << 16}, 7, -(1 << 28)}, false, 0};

}  // namespace version_1
