// The player is 1.75 m tall in every world, so the size of its blocks sets their measures in
// blocks.
#pragma once

#include <cstdint>

#include "engine/base/camera.hpp"
#include "engine/content/world_settings.hpp"

namespace engine {

class Physique {
 public:
  static constexpr Physique in(const WorldSettings& world) {
    return Physique(world.block_millimetres);
  }
  constexpr Physique() = default;

  // A length, speed or acceleration of under 64 usual blocks, in this world's.
  constexpr int scaled(int usual) const { return usual * kUsualBlockMillimetres / millimetres_; }

  // These are in 1 / kOneBlock.
  constexpr int half_width() const { return scaled(kBlock * 3 / 8); }
  constexpr int standing() const { return scaled(kBlock * 7 / 2); }
  constexpr int crouching() const { return scaled(kBlock * 7 / 4); }
  constexpr int brow() const { return scaled(kBlock / 4); }  // from the eye to the top of the head
  constexpr int eye() const { return standing() - brow(); }
  // Of the hands, in whole blocks.
  constexpr int reach() const { return scaled(16); }

 private:
  static constexpr int kBlock = kOneBlock;

  constexpr explicit Physique(int millimetres) : millimetres_(millimetres) {}

  int millimetres_ = kUsualBlockMillimetres;
};

}  // namespace engine
