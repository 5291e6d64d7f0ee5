// The world that `play`, `render` and `bench` start in: a file that the game finds in its flash, as
// on a board.
#pragma once

#include <optional>
#include <string>

#include "engine/world/preferences.hpp"
#include "host/run/world_options.hpp"
#include "host/world/reader.hpp"
#include "sim/pins/flash_chip.hpp"

namespace host {

class GameWorld {
 public:
  // Reads WORLD and checks all of it. With none, the flash is left blank. `recorded` is the world
  // that the script was recorded in, and is used instead unless the options ask for another one.
  explicit GameWorld(const WorldOptions& options,
                     const std::optional<world::Reader>& recorded = {});

  // The file's, or else the default terrain for the options' seed.
  const engine::WorldSettings& settings() const { return settings_; }
  std::uint32_t seed() const { return settings_.seed; }
  // Where the player will find themselves, if the file says.
  const std::optional<engine::storage::Place>& place() const { return place_; }
  const engine::Preferences& preferences() const { return preferences_; }

  // The compact file; empty if the flash is left blank.
  const world::Image& file() const { return file_; }
  bool is_a_model() const { return is_a_model_; }
  // Whether it is the recorded one, and so not what the options alone would have given.
  bool is_from_recording() const { return is_from_recording_; }

  // Before the game starts. The chip is swapped for a larger one if the world needs that.
  void load_into(sim::pins::FlashChip& chip) const;

 private:
  void take(const world::Reader& world);

  engine::WorldSettings settings_;
  std::optional<engine::storage::Place> place_;
  engine::Preferences preferences_;
  world::Image file_;
  bool is_a_model_ = false;
  bool is_from_recording_ = false;
};

}  // namespace host
