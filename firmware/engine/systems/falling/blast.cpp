#include "engine/systems/falling/blast.hpp"

#include "engine/systems/falling/timber.hpp"

namespace engine {
namespace {

// Each block goes out of the face that was hit, upwards, and away from the middle.
constexpr int kThrowOut = kUnit / 6, kThrowUp = kUnit / 8, kThrowAsidePerBlock = kUnit / 28;
constexpr int kScatter = kUnit / 24, kTumble = kUnit / 6;

constexpr int kEffortOfThrowing = 6;  // in the queue's budget

}  // namespace

// A layer with nothing in it takes no tick.
[[gnu::hot]] void Blast::tick(Simulation& simulation, Rubble& rubble, Collapse& collapse) {
  constexpr int kSide = 2 * kRadius + 1;
  const Int3 thrust = outwards_ * kThrowOut + kUp * kThrowUp;
  for (; !is_over() && (!thrown_ || tried_ != 0); --layer_, tried_ = 0) {
    for (; tried_ < kSide * kSide; ++tried_) {
      const Int3 at{tried_ % kSide - kRadius, layer_, tried_ / kSide - kRadius};
      if (at.x * at.x + at.y * at.y + at.z * at.z > kRadius * kRadius) continue;
      Body* const body = rubble.loosen(cell_ + at);
      if (simulation.grid.stalled()) return;
      if (body == nullptr) continue;
      body->velocity = thrust + at * kThrowAsidePerBlock + simulation.dice.roll_axes(kScatter);
      body->spin = simulation.dice.roll_axes(kTumble);
      collapse.note_gap(cell_ + at, is_wood(body->block(), simulation.grid.types()));
      simulation.updates.spend_on_moving(kEffortOfThrowing);
      thrown_ = true;
    }
  }
  thrown_ = false;
}

}  // namespace engine
