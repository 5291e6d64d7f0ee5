// What is drawn, and how. The host sends all of it as one message.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "engine/base/vector.hpp"
#include "engine/content/world_settings.hpp"

namespace engine {

enum class Overlay : std::uint8_t { kNone, kHud, kCpu };

// 400x240 rays, 800x480, or whichever an AutoResolution chooses for each frame.
enum class Resolution : std::uint8_t { kHalf, kNative, kAuto };
inline constexpr std::array<std::string_view, 3> kResolutionNames{"half", "native", "auto"};

enum class Lamp : std::uint8_t { kNone, kCarried, kPlaced };

// How the world is drawn.
struct Look {
  std::uint16_t effects = 0xFFFF;  // bits of raycaster.effects; those of the lamp do not count
  bool dither = true;
  std::uint8_t detail = 0;             // the finest ring that is drawn
  std::uint16_t minute = 9 * 60 + 30;  // of the day
  bool day_runs = false;               // on from there
  Lamp lamp = Lamp::kNone;
  Int3 lamp_block{};             // if it is placed
  std::uint8_t lamp_reach = 32;  // in blocks

  friend bool operator==(const Look&, const Look&) = default;
};

// A new seed starts a new world, at its own starting view, unless the flash has a world.
struct Settings {
  std::uint32_t seed = kDefaultSeed;
  std::uint16_t view = kGreatestView;  // in blocks
  Resolution resolution = Resolution::kHalf;
  Overlay overlay = Overlay::kHud;
  Look look{};

  friend bool operator==(const Settings&, const Settings&) = default;
  void fields(auto&& visit) {
    auto& [effects, dither, detail, minute, day_runs, lamp, lamp_block, lamp_reach] = look;
    visit(seed, view, resolution, overlay, effects, dither, detail, minute, day_runs, lamp,
          lamp_block.x, lamp_block.y, lamp_block.z, lamp_reach);
  }
};

}  // namespace engine
