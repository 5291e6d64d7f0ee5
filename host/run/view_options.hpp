// What the user has asked the game to show. The rest is left to the command or to the world.
#pragma once

#include <cstdint>
#include <optional>

#include "engine/base/camera.hpp"
#include "engine/render/settings.hpp"
#include "engine/world/preferences.hpp"

namespace host {

struct ViewOptions {
  std::optional<engine::Teleport> camera;
  std::optional<std::uint16_t> distance;  // in blocks
  std::optional<engine::Resolution> resolution;
  std::optional<engine::Overlay> overlay;
  engine::Look look;
  // Of what `look` holds.
  std::optional<bool> shadows;
  bool gives_time = false;
  bool gives_lamp = false;

  engine::Settings settings(std::uint32_t seed, engine::Resolution usual_resolution,
                            engine::Overlay usual_overlay) const {
    return {.seed = seed,
            .view = distance.value_or(engine::kGreatestView),
            .resolution = resolution.value_or(usual_resolution),
            .overlay = overlay.value_or(usual_overlay),
            .look = look};
  }
  engine::Settings for_play(std::uint32_t seed) const {
    return settings(seed, engine::Resolution::kHalf, engine::Overlay::kHud);
  }
  engine::Settings for_picture(std::uint32_t seed) const {
    return settings(seed, engine::Resolution::kNative, engine::Overlay::kNone);
  }

  // What is asked for now outranks what the player chose last time.
  engine::Preferences left_open(engine::Preferences preferences) const {
    if (distance) preferences.view = {};
    if (resolution) preferences.resolution = {};
    if (shadows || (look.effects & engine::Preferences::kShadows) == 0) preferences.shadows = {};
    if (gives_lamp) preferences.lamp = {};
    if (gives_time) preferences.minute = {};
    return preferences;
  }
};

}  // namespace host
