// An animal or a player, as others see it.
#pragma once

#include <algorithm>
#include <cstdint>

#include "engine/base/camera.hpp"
#include "engine/content/breeds.hpp"

namespace engine {

struct Character {
  enum class Motion : std::uint8_t { kStanding, kWalking, kRunning, kSwimming };
  static constexpr int kWholly = 32;

  Vector<std::int64_t> feet;  // in 1 / kOneBlock. A swimming animal's are at the water's surface
  std::uint16_t number = 0;   // that tells it from the others of its breed
  std::uint8_t breed = 0;
  // These are in 256ths of a turn, and go the way of a camera's.
  std::uint8_t yaw = 0;
  std::int8_t nod = 0;
  Motion motion = Motion::kStanding;
  bool crouches = false;

  // What animate() makes of the motion.
  std::uint8_t stride = 0;  // the legs' phase
  std::uint8_t swing = 0;   // their reach
  std::uint8_t sunk = 0;    // up to kWholly

  bool is_player() const { return breed >= kFirstPlayerBreed; }

  // Once in each tick.
  void animate() {
    constexpr std::array<std::uint8_t, 4> kPaces{2, 6, 12, 8}, kSwings{0, 20, 32, 28};
    stride += kPaces[static_cast<int>(motion)];
    swing += std::clamp(kSwings[static_cast<int>(motion)] - swing, -2, 2);
    sunk += std::clamp((motion == Motion::kSwimming ? kWholly : 0) - sunk, -2, 2);
  }
  void turn_towards(std::uint8_t wanted, int most) {
    yaw += std::clamp<int>(static_cast<std::int8_t>(wanted - yaw), -most, most);
  }
  // In place of animate(), for one that is heard of only every few ticks.
  void follow(const Character& news) {
    const auto approach = [](std::int64_t& at, std::int64_t wanted) {
      const std::int64_t way = wanted - at;
      const bool has_jumped = way < -16 * kOneBlock || way > 16 * kOneBlock;
      at += has_jumped ? way : way >> 2;
    };
    approach(feet.x, news.feet.x);
    approach(feet.y, news.feet.y);
    approach(feet.z, news.feet.z);
    turn_towards(news.yaw, 8);
    nod = static_cast<std::int8_t>(nod + std::clamp(news.nod - nod, -4, 4));
    motion = news.motion;
    crouches = news.crouches;
    animate();
  }
};

}  // namespace engine
