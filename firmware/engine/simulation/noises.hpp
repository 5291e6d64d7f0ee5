// What there is to hear of a tick. Nothing in the game depends on it.
#pragma once

#include <array>
#include <cstdint>

#include "engine/simulation/system.hpp"

namespace engine {

struct Noise {
  enum Kind : std::uint8_t {
    kStep,
    kLanding,
    kSplash,  // of the player
    kDig,
    kPlace,
    kRubble,  // a block comes loose or comes down, or a tool works
    kFlow,
    kSwitch,
    kHinge,
    kPiston,
    kBlast,
    kKinds,
  };

  Int3 cell;
  Block block = kAir;  // what it is made with
};

// It keeps the nearest of each kind.
class Noises {
 public:
  void add(Noise::Kind kind, const Noise& noise);
  // Rubble comes many blocks to a tick, and the first stands for them all.
  void hear(const Changed& changed) {
    const bool is_rubble = changed.cause == Cause::kTool || changed.cause == Cause::kAftermath;
    if (!is_rubble || (kinds_ >> Noise::kRubble & 1) == 0) take_in(changed);
  }
  // Calls `take` with each kind and its noise, and forgets them.
  void take_all(auto take) {
    for (unsigned kind = 0; kinds_ >> kind != 0; ++kind) {
      if ((kinds_ >> kind & 1) != 0) take(static_cast<Noise::Kind>(kind), nearest_[kind]);
    }
    forget();
  }
  void forget() { kinds_ = 0; }

  Int3 listener;  // the cell of their head

 private:
  void take_in(const Changed& changed);

  unsigned kinds_ = 0;
  std::array<Noise, Noise::kKinds> nearest_{};
  std::array<unsigned, Noise::kKinds> distances_{};
};

}  // namespace engine
