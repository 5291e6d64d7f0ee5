#include "engine/systems/crumbs/crumbs.hpp"

#include <algorithm>

namespace engine {
namespace {

constexpr int kSpread = kUnit * 3 / 8;
constexpr int kLeap = kUnit / 9;

// The blocks of texels that are evenly spread through a custom block, or else the cube.
std::array<Block, Particles::kPerBurst> samples_of(const Contents& contents,
                                                   const BlockTable& types) {
  std::array<Block, Particles::kPerBurst> samples;
  samples.fill(contents.custom ? contents.custom->block : contents.cube);
  if (!contents.custom) return samples;
  Design design = types.design(contents.custom->design);
  const auto count = std::ranges::remove(design.cells, kAir).begin() - design.cells.begin();
  for (int i = 0; i < Particles::kPerBurst && count > 0; ++i) {
    const Block block = design.cells[i * count / Particles::kPerBurst];
    if (block != Design::kInherit) samples[i] = block;
  }
  return samples;
}

}  // namespace

void Particles::burst(const Int3& cell, const Contents& contents, Dice& dice) {
  for (const Block block : samples_of(contents, grid_.types())) {
    const BlockType& type = grid_.types()[block];
    const Int3 offset = dice.roll_axes(kSpread);
    particles_.add({Position::middle_of(cell).moved(offset), offset / 6 + kUp * kLeap,
                    offset.y > 0 ? type.top : type.side});
  }
}

void Particles::tick() {
  for (Particle& particle : particles_.items()) {
    ++particle.age;
    particle.velocity.y -= kGravity;
    const auto can_reach = [&](const Position& next) {
      if (grid_.obstacle_at(next) != Grid::Obstacle::kNone) return false;
      particle.place = next;
      return true;
    };
    if (can_reach(particle.place.moved(particle.velocity))) continue;
    for (const Axis axis : kAxes) {
      Position next = particle.place;
      next.local.*axis += particle.velocity.*axis;
      if (!can_reach(next)) particle.velocity.*axis = -(particle.velocity.*axis);
    }
    particle.velocity = particle.velocity * 5 / 8;
  }
  particles_.remove_if([](const Particle& particle) { return particle.age >= Particle::kLife; });
}

}  // namespace engine
