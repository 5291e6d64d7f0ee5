#include "engine/systems/creatures/herds.hpp"

#include <algorithm>

namespace engine {
namespace {

constexpr std::uint32_t kSeedOfHerds = 40;  // for derive_seed()
// At this density every plot has a herd. Beyond it the herds grow instead.
constexpr int kFullDensity = 300;
constexpr int kHighestIsland = 80;  // above the sea, as far as animals go

constexpr auto kPlotsByDistance = [] {
  std::array<Vector<std::int8_t>, Herds::kPlots> plots;
  for (int n = 0; n < std::ssize(plots); ++n) {
    plots[n] = {static_cast<std::int8_t>(n % 5 - 2), 0, static_cast<std::int8_t>(n / 5 - 2)};
  }
  std::ranges::sort(plots, {}, [](const auto& at) {
    return ((at.x * at.x + at.z * at.z) * 5 + at.z) * 5 + at.x;
  });
  return plots;
}();

}  // namespace

void Herds::restart() {
  terrain_ = world_.terrain();
  landscape_ = Landscape(terrain_);
  let_loose_.clear();
}

void Herds::note_let_loose(std::uint32_t name) {
  if (let_loose_.full()) let_loose_.take_first();
  let_loose_.add(name);
}

// Islands have no map of their own, so there it goes by chance, and the ground has the last word.
Biome Herds::biome_at(int x, int z, std::uint32_t dice) const {
  if (!terrain_.has_land()) return static_cast<Biome>(dice % 3);
  const Site site = landscape_.at(x, z);
  const int height = site.height >> kHeightBits;
  if (height < terrain_.water_level) return Biome::kLake;
  if (site.climate > Site::kExtreme) return Biome::kDesert;
  if (site.climate < -Site::kExtreme || height > kTreeLine) return Biome::kTundra;
  return site.forest > 128 && terrain_.tree_density > 0 ? Biome::kForest : Biome::kMeadow;
}

std::uint8_t Herds::breed_for(Biome biome, std::uint32_t dice) const {
  List<std::uint8_t, 1 + kMostOwnBreeds> choices;
  choices.add(static_cast<std::uint8_t>(biome));
  std::uint8_t number = kFirstOwnBreed;
  for (const Breed& breed : world_.catalogue().own_breeds.items()) {
    if (breed.biome == biome) choices.add(number);
    ++number;
  }
  return choices[dice % choices.size()];
}

std::optional<Herd> Herds::herd_near(const Int3& cell, unsigned plot) const {
  constexpr int kFarthestBelow = 96, kEdge = kWorldReach - 8 * kChunkSide;
  if (!is_within(cell, kEdge)) return std::nullopt;
  const int x = (cell.x >> kPlotBits) + kPlotsByDistance[plot].x;
  const int z = (cell.z >> kPlotBits) + kPlotsByDistance[plot].z;
  const std::uint32_t name = hash(derive_seed(terrain_.seed, kSeedOfHerds), x, z);
  const int density = world_.catalogue().settings.creature_density;
  if (static_cast<int>(name % kFullDensity) >= density ||
      std::ranges::count(let_loose_.items(), name) != 0) {
    return std::nullopt;
  }
  const std::uint32_t dice = scramble(name);
  Int3 corner =
      Int3{2 * x + static_cast<int>(dice & 1), 0, 2 * z + static_cast<int>(dice >> 1 & 1)} *
      kChunkSide;
  const int middle_x = corner.x + kChunkSide / 2, middle_z = corner.z + kChunkSide / 2;
  if (!terrain_.covers(middle_x, middle_z)) return std::nullopt;
  corner.y = terrain_.water_level;
  if (terrain_.has_land()) {
    corner.y = std::max(corner.y, landscape_.height(middle_x, middle_z) >> kHeightBits);
  }
  if (std::abs(cell.y - corner.y) > kFarthestBelow) return std::nullopt;
  const int usual = 2 + static_cast<int>(dice >> 2 & 255) % 3;
  return Herd{name, breed_for(biome_at(middle_x, middle_z, dice >> 10), dice >> 20),
              std::clamp(usual * density / kFullDensity, usual, Herd::kLargest), corner};
}

// The members are far enough from the chunk's edges not to need the next ones at once.
Herd::Shaft Herds::shaft_of(const Herd& herd, int member) const {
  constexpr int kRoughness = 4;
  const std::uint32_t dice = hash(herd.name, member, 0);
  const int x = herd.corner.x + 2 + member % 3 * 4 + static_cast<int>(dice % 3);
  const int z = herd.corner.z + 3 + member / 3 * 5 + static_cast<int>(dice / 3 % 4);
  const int surface = terrain_.water_level - 1;
  if (!terrain_.has_land()) {
    const bool swims = world_.catalogue().breed(herd.breed).biome == Biome::kLake;
    return swims ? Herd::Shaft{{x, surface, z}, surface}
                 : Herd::Shaft{{x, surface + kHighestIsland, z}, surface + 1};
  }
  const int ground = landscape_.height(x, z) >> kHeightBits;
  return {{x, std::max(ground + kRoughness, surface), z}, std::max(ground - kRoughness, surface)};
}

}  // namespace engine
