#include "engine/systems/falling/blast.hpp"

namespace engine {
namespace {

// Each block goes out of the face that was hit, upwards, and away from the middle.
constexpr int kThrowOut = kUnit / 6, kThrowUp = kUnit / 8, kThrowAsidePerBlock = kUnit / 28;
constexpr int kScatter = kUnit / 24, kTumble = kUnit / 6;

}  // namespace

// A layer with nothing in it takes no tick.
void Blast::tick(Rubble& rubble, Stress& stress, Dice& dice) {
  for (bool thrown = false; !thrown && !is_over(); --layer_) {
    const Int3 thrust = outwards_ * kThrowOut + kUp * kThrowUp;
    for (Int3 at{0, layer_, -kRadius}; at.z <= kRadius; ++at.z) {
      for (at.x = -kRadius; at.x <= kRadius; ++at.x) {
        if (at.x * at.x + at.y * at.y + at.z * at.z > kRadius * kRadius) continue;
        Body* const body = rubble.loosen(cell_ + at);
        if (body == nullptr) continue;
        body->velocity = thrust + at * kThrowAsidePerBlock + dice.roll_axes(kScatter);
        body->spin = dice.roll_axes(kTumble);
        stress.note_gap(cell_ + at);
        thrown = true;
      }
    }
  }
}

}  // namespace engine
