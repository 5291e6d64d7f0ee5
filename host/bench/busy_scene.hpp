// scenes/busy.toml on a lake of the default world, and what the player does there.
#pragma once

#include <span>

#include "engine/protocol/messages.hpp"
#include "host/world/reader.hpp"

namespace host {

struct BusyScene {
  static constexpr double kSeconds = 10;

  struct Cue {
    double seconds;
    engine::Input input;
  };

  static world::Reader world();
  // On the island's rise, facing the dam.
  static engine::Teleport start();
  // They fell the tree, blast the dam and then pace to and fro.
  static std::span<const Cue> cues();
  // For a cell of the scene.
  static engine::Int3 in_world(const engine::Int3& cell);
};

}  // namespace host
