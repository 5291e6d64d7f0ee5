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
    const auto& [cell, before, after, cause] = changed;
    if (cause != Cause::kTool && cause != Cause::kAftermath) return take_in(changed);
    const bool only_changes_shape = before.custom && after.custom;
    if ((kinds_ >> Noise::kRubble & 1) != 0 || only_changes_shape) return;
    kinds_ |= 1U << Noise::kRubble;
    nearest_[Noise::kRubble] = {cell, block_of(block_of(after) != kAir ? after : before)};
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
  static Block block_of(const Contents& contents) {
    return contents.custom ? contents.custom->block : contents.cube;
  }
  void take_in(const Changed& changed);

  unsigned kinds_ = 0;
  std::array<Noise, Noise::kKinds> nearest_{};
  std::array<unsigned, Noise::kKinds> distances_{};
};

}  // namespace engine
