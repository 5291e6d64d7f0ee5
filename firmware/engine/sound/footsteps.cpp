#include "engine/sound/footsteps.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace engine::sound {

void Footsteps::tick(const Walker& walker, Simulation& simulation) {
  constexpr unsigned kStride = 256 * 11 / 4, kTicksOfAFall = 10;
  const auto block_at = [&](const Int3& cell) {
    const OpenChunk* const chunk = simulation.world.ask_if_at_hand(cell >> kChunkBits);
    if (chunk == nullptr) return kAir;
    const Contents contents = contents_of(*chunk->data, index_in_chunk(cell));
    return contents.custom && simulation.grid.types().kind_of(contents.cube) != Kind::kWater
               ? contents.custom->block
               : contents.cube;
  };
  const Vector<std::int64_t> now = walker.camera().position, before = std::exchange(last_, now);
  if (!walker.is_present()) return;
  const Int3 cell = walker.feet().cell();
  const Block wading = block_at(cell);
  const bool is_wet = simulation.grid.types().kind_of(wading) == Kind::kWater;
  const bool has_fallen = ticks_falling_ > kTicksOfAFall;
  ticks_falling_ = walker.is_falling() && !is_wet ? ticks_falling_ + 1 : 0;
  if (!std::exchange(is_wet_, is_wet) && is_wet && has_fallen) {
    simulation.noises.add(Noise::kSplash, {cell, wading});
  }
  if (!walker.is_on_ground() && !is_wet) return;

  const Block under = is_wet ? wading : block_at(walker.feet().moved(kUp * -kTexel).cell());
  if (under != kAir) ground_ = under;
  const auto along = [](std::int64_t way) {
    return static_cast<unsigned>(std::min<std::int64_t>(std::abs(way) >> 8, kStride));
  };
  const unsigned x = along(now.x - before.x), z = along(now.z - before.z);
  walked_ += std::max(x, z) + std::min(x, z) / 2;
  const bool lands = has_fallen && !is_wet;
  if (walked_ < kStride && !lands) return;
  walked_ = 0;
  simulation.noises.add(lands ? Noise::kLanding : Noise::kStep, {cell, ground_});
}

}  // namespace engine::sound
