// Random numbers that are the same with every standard library, which its distributions are not.
#pragma once

#include <cstdint>

namespace placer {

// Knuth's 64-bit congruential generator, of which only the top half is used.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  int below(std::uint64_t limit) { return static_cast<int>(next() * limit >> 32); }
  int between(int least, int most) { return least + below(most - least + 1); }
  float fraction() { return static_cast<float>(next() >> 8) / (1 << 24); }

 private:
  std::uint64_t next() {
    state_ = state_ * 6364136223846793005U + 1442695040888963407U;
    return state_ >> 32;
  }

  std::uint64_t state_;
};

}  // namespace placer
