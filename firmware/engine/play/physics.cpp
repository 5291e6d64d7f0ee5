#include "engine/play/physics.hpp"

#include <algorithm>

namespace engine {
namespace {

// Checking gets the time that the bodies leave. It is counted in steps and not in clocks, so that
// it ends in the same tick on any machine.
constexpr int kMostSteps = 128, kFewestSteps = 8, kStepsPerBody = 2;
constexpr int kMostLoosenedInTick = 32;

constexpr int kParticleHalfSize = kUnit / 12;
// What a custom block that fills little of its cell looks like in flight.
constexpr int kSlightHalfSize = kUnit / 4;

Box box_of(const Body& body, const BlockTable& types) {
  const BlockType& type = types[body.block()];
  const auto& custom = body.contents.custom;
  const int half = custom && !types.is_bulky(custom->design) ? kSlightHalfSize : kUnit / 2;
  const auto [a, b, c] = body.axes();
  constexpr int kScale = Box::kOne / Body::kOne;
  return {.centre = body.centre.in_world(),
          .half_size = {half, half, half},
          .axes = {a * kScale, b * kScale, c * kScale},
          .top = type.top,
          .side = type.side,
          .glows = type.emissive};
}

// Its place is its underside, so that it lies on the ground and not in it.
Box box_of(const Particle& particle) {
  return {.centre = particle.place.moved(kUp * kParticleHalfSize).in_world(),
          .half_size = Int3{1, 1, 1} * kParticleHalfSize,
          .top = particle.colour,
          .side = particle.colour,
          .faded = static_cast<std::uint8_t>(particle.faded())};
}

}  // namespace

void Physics::tick() {
  rubble.tick();
  blast.tick(rubble, stress, dice);
  particles.tick();
  const int bodies = static_cast<int>(rubble.bodies().size());
  stress.work(std::max(kMostSteps - kStepsPerBody * bodies, kFewestSteps));
  stress.offer_loose([this, left = kMostLoosenedInTick](const Int3& cell) mutable {
    if (rubble.full() || left-- == 0) return false;
    rubble.loosen(cell);
    return true;
  });
}

std::size_t Physics::list(std::span<Box, kMostBoxes> boxes) const {
  std::size_t count = 0;
  for (const Body& body : rubble.bodies()) boxes[count++] = box_of(body, grid.types());
  for (const Particle& particle : particles.all()) {
    if (count < boxes.size()) boxes[count++] = box_of(particle);
  }
  return count;
}

void Physics::add_to(Digest& digest) const {
  player.add_to(digest);
  stress.add_to(digest);
  for (const Body& body : rubble.bodies()) body.add_to(digest);
  for (const Particle& particle : particles.all()) {
    digest.add(particle.place);
    digest.add(particle.colour, particle.age);
  }
}

}  // namespace engine
