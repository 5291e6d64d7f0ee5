// A floor in empty space, with animals on it.
#pragma once

#include "tests/physics/rig.hpp"
#include "tests/support/catch.hpp"

namespace creatures_test {

using namespace test;

inline constexpr auto kSheep = static_cast<std::uint8_t>(Biome::kMeadow);
inline constexpr auto kDuck = static_cast<std::uint8_t>(Biome::kLake);

struct Paddock : Rig {
  using Rig::Rig;

  Creatures& creatures() { return play().systems().creatures; }
  const Creature& animal(unsigned index = 0) { return creatures().all()[index]; }
  // It follows the player for a minute.
  void release(const Int3& cell, std::uint8_t breed = kSheep) {
    REQUIRE(creatures().release(breed, cell, 0));
  }
  // Those of an empty seat have nobody to follow.
  void release_calm(const Int3& cell, std::uint8_t breed = kSheep) {
    REQUIRE(creatures().release(breed, cell, 3));
  }
  // In blocks, along x and z together.
  int gap(unsigned index = 0) {
    const Int3 way = animal(index).stance.cell - play().owner().walker.feet().cell();
    return std::abs(way.x) + std::abs(way.z);
  }
  // Returns whether the first animal has come to the player. It is never inside a block on the way.
  bool wait_for_it(int seconds) {
    for (int tick = 0; tick < 60 * seconds; ++tick) {
      hold(0);
      if (is_in_a_block(animal())) FAIL("it has walked into a block");
      if (gap() <= 5 && animal().ticks_to_arrive == 0 && animal().rest > 0) return true;
    }
    return false;
  }
  bool is_in_a_block(const Creature& creature) {
    Camera belly{creature.look.feet};
    belly.position.y += kOneBlock / 2;
    return play().simulation().grid.is_solid(get(belly.block()).cube);
  }
};

}  // namespace creatures_test
