// The crumbs of a destroyed block. They bounce and fade, and change nothing.
#pragma once

#include <cstdint>
#include <span>

#include "engine/base/list.hpp"
#include "engine/physics/grid.hpp"

namespace engine {

struct Particle {
  static constexpr int kLife = 56;  // in ticks

  Position place;
  Int3 velocity;
  std::uint32_t colour = 0;  // 0xRRGGBB
  int age = 0;

  // In sixteenths, over the last part of its life.
  int faded() const { return std::max(age - (kLife - 32), 0) / 2; }
};

class Particles {
 public:
  static constexpr int kPerBurst = 12;

  explicit Particles(Grid& grid) : grid_(grid) {}

  // In the colours of what the cell held.
  void burst(const Int3& cell, const Contents& contents, Dice& dice);
  void tick();
  void clear() { particles_.clear(); }
  std::span<const Particle> all() const { return particles_.items(); }

 private:
  Grid& grid_;
  List<Particle, 4 * kPerBurst> particles_;  // as many as the hands can make in their lifetime
};

}  // namespace engine
