// Where a command's world comes from.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "engine/content/world_settings.hpp"
#include "host/support/files.hpp"
#include "host/volume/options.hpp"

namespace host {

// A world's file, or anything that the volume pipeline makes a world of.
struct WorldSource {
  OptionalPath path;
  volume::Options import = {};
  bool progress = false;  // reported from the start, though standard error is no terminal
};

// For a command that starts the game.
struct WorldOptions {
  WorldSource source;
  std::optional<std::uint32_t> given_seed;
  OptionalPath script;  // it may carry a world
  bool from_snapshot = false;
  // Called when the source has been read, and so the other files that it brings in are known.
  std::function<void()> once_read = [] {};

  std::uint32_t seed() const { return given_seed.value_or(engine::kDefaultSeed); }
};

}  // namespace host
