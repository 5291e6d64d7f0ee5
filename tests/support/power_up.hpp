// Verilated models that start as a chip does, with anything in their flip-flops and memories.
#pragma once

#include <verilated.h>

namespace test {

class RandomPowerUp : public VerilatedContext {
 public:
  // Assertions start off, because they cannot hold before the first reset.
  explicit RandomPowerUp(unsigned seed) {
    constexpr int kRandomize = 2;
    randReset(kRandomize);
    randSeed(static_cast<int>(seed));
    assertOn(false);
  }
};

}  // namespace test
