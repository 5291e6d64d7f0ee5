// Directions away from a face, as dense as the light that comes from them: by the cosine.
#pragma once

#include <array>

#include "engine/base/camera.hpp"
#include "engine/base/square_root.hpp"
#include "engine/light/bounce/surroundings.hpp"

namespace engine::light {

// Ray 4n + k is the nth of a spiral that fills a quarter of the sky, turned by k right angles.
class Fan {
 public:
  static constexpr unsigned kSpiral = 16, kRays = 4 * kSpiral;

  [[gnu::cold]] Fan() {
    constexpr std::uint32_t kGoldenRatio = 0x9E37'79B9;
    for (unsigned n = 0; n < kSpiral; ++n) {
      const unsigned squared = (2 * n + 1) * (1U << 23) / kSpiral;
      const auto lean = static_cast<int>(square_root(squared));
      const auto turn = static_cast<Angle>((2 * n + 1) * (kGoldenRatio / 2) / 4);
      spiral_[n] =
          Heading::of({static_cast<int>(square_root((1U << 24) - squared)),
                       lean * (cosine(turn) >> 18) >> 12, lean * (sine(turn) >> 18) >> 12});
    }
  }

  Heading from(unsigned normal, unsigned ray) const {
    const Heading& plain = spiral_[ray / 4];
    Heading heading{};
    const auto put = [&](unsigned face, unsigned part) {
      heading.along[axis_of(face)] = static_cast<std::int16_t>(plain.along[part] * sign_of(face));
      heading.inverse[axis_of(face)] = plain.inverse[part];
    };
    constexpr std::array<std::uint8_t, 5> kSidesInTurn{1, 3, 0, 2, 1};
    put(normal, 0);
    put(side_of(normal, kSidesInTurn[ray % 4]), 1);
    put(side_of(normal, kSidesInTurn[ray % 4 + 1]), 2);
    return heading;
  }

 private:
  std::array<Heading, kSpiral> spiral_;  // from an eastward face
};

}  // namespace engine::light
