// The crumbs of a block that is dug. They bounce and fade, and change nothing.
#pragma once

#include <cstdint>
#include <span>

#include "engine/simulation/simulation.hpp"

namespace engine {

struct Crumb {
  static constexpr int kLife = 56;  // in ticks

  Position place;
  Int3 velocity;
  std::uint32_t colour = 0;  // 0xRRGGBB
  int age = 0;

  void advance(Grid& grid);
  // In sixteenths, over the last part of its life.
  int faded() const { return std::max(age - (kLife - 32), 0) / 2; }
  Box box(const BlockTable& types) const;
  void add_to(Digest& digest) const {
    digest.add(place);
    digest.add(colour, age);
  }
};

class Crumbs final : public System {
 public:
  static constexpr int kPerBlock = 12;

  explicit Crumbs(Simulation& simulation)
      : System(simulation, 2), simulation_(simulation), crumbs_(simulation.entities) {}

  std::span<const Crumb> all() const { return crumbs_.items(); }

  void reset() override;
  void move() override;
  void hear(const Changed& changed) override;
  void leave_dimension() override { reset(); }
  void add_to(Digest& digest) const override { crumbs_.add_to(digest); }

 private:
  Simulation& simulation_;
  // As many as one pair of hands can make in their lifetime.
  Entities::Column<Crumb, 4 * kPerBlock> crumbs_;
  unsigned moved_ = 0;  // in this tick
};

}  // namespace engine
