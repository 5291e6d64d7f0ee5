#include "engine/play/aim.hpp"

#include <algorithm>

#include "engine/base/sight.hpp"

namespace engine {

bool can_be_aimed_at(const Int3& cell, Grid& grid) {
  const Block cube = grid.cube(cell);
  return grid.matter(cell) != kAir || type_of(cube) == blocks::kPortal || is_lava(cube);
}

std::optional<Aim> aim_of(const Walker& walker, Grid& grid) {
  Sight sight(walker.camera(), walker.physique.reach());
  for (Int3 before = sight.cell(); sight.advance() && !grid.stalled(); before = sight.cell()) {
    if (can_be_aimed_at(sight.cell(), grid)) return Aim{sight.cell(), before};
  }
  return std::nullopt;
}

// It counts as a ball. Lengths here are in 1/128 block.
std::optional<int> distance_to(const Character& character, const Figure& figure,
                               const Walker& walker) {
  constexpr int kBits = kPositionFractionBits - 7;
  const Camera& camera = walker.camera();
  const int reach = walker.physique.reach();
  if (!are_within(Camera{character.feet}.block(), camera.block(), reach)) return std::nullopt;
  const int height = walker.physique.scaled(figure.height);
  const int length = walker.physique.scaled(figure.trunk().high.z - figure.trunk().low.z);
  const int radius = std::max(height, length) * 2 / 3;
  const auto along = [](std::int64_t at, std::int64_t eye) {
    return static_cast<int>(at - eye) >> kBits;
  };
  const auto& [x, y, z] = camera.position;
  const Int3 way{along(character.feet.x, x), along(character.feet.y, y) + height / 2,
                 along(character.feet.z, z)};
  const Int3 forward = camera.basis().forward >> 16;
  const int ahead = (way.x * forward.x + way.y * forward.y + way.z * forward.z) >> 14;
  const Int3 aside = way - (forward * ahead >> 14);
  if (ahead < 0 || aside.x * aside.x + aside.y * aside.y + aside.z * aside.z > radius * radius) {
    return std::nullopt;
  }
  return std::max(ahead - radius, 0) >> 7;
}

Int3 cell_in_mid_air(const Walker& walker, int least_distance) {
  Sight sight(walker.camera(), std::max(walker.physique.reach() / 3, least_distance));
  while (sight.advance()) {
  }
  return sight.cell();
}

}  // namespace engine
