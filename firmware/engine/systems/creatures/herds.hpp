// Where a world's wild animals come from. Each plot of land may have a herd, which follows from the
// seed, and is let loose when a player first comes near.
#pragma once

#include <cstdint>
#include <optional>

#include "engine/base/list.hpp"
#include "engine/systems/creatures/ground.hpp"
#include "engine/terrain/landscape.hpp"

namespace engine {

struct Herd {
  static constexpr int kLargest = 6;

  std::uint32_t name = 0;  // which tells it from any that is near
  std::uint8_t breed = 0;
  int size = 0;
  Int3 corner;  // of the chunk's footprint that it grazes; y is that of the ground

  // The cells in which a member might stand are this one and those below it, down to `lowest`.
  struct Shaft {
    Int3 top;
    int lowest;
  };
};

class Herds {
 public:
  static constexpr int kPlotBits = 5;
  // So many plots are round each player.
  static constexpr unsigned kPlots = 25;

  explicit Herds(const World& world) : world_(world) {}

  // For another world or dimension.
  void restart();
  // The herd of a plot round that cell, the nearest plot being 0, unless it has been let loose
  // lately.
  std::optional<Herd> herd_near(const Int3& cell, unsigned plot) const;
  Herd::Shaft shaft_of(const Herd& herd, int member) const;
  void note_let_loose(std::uint32_t name);

 private:
  Biome biome_at(int x, int z, std::uint32_t dice) const;
  std::uint8_t breed_for(Biome biome, std::uint32_t dice) const;

  const World& world_;
  Terrain terrain_;
  Landscape landscape_{terrain_};
  List<std::uint32_t, 4 * kPlots> let_loose_;
};

}  // namespace engine
