// The settings that are in force, out of the board's own, the world's preferences, the host's and
// the menu's.
#pragma once

#include <optional>

#include "engine/protocol/messages.hpp"
#include "engine/world/world.hpp"
#include "game/scenery.hpp"

namespace game {

class SettingsKeeper {
 public:
  // The world is open.
  SettingsKeeper(engine::World& world, Scenery& scenery);

  const engine::Settings& now() const { return settings_; }
  engine::Occasion occasion() const { return occasion_; }
  bool are_saves_kept() const {
    return occasion_ == engine::Occasion::kBoard || occasion_ == engine::Occasion::kSavedPlay;
  }

  void hear(const engine::Announce& announce) { occasion_ = announce.occasion; }
  // What the player has chosen stands, until the host changes that very setting.
  void hear(const engine::Settings& hosts);
  // From the menu. What differs is kept with the world.
  void choose(const engine::Settings& chosen);
  void choose_minute(int minute);
  void toggle_naming_aim();
  void choose_volume(int volume);
  // After the world has become another.
  void take_up_preferences();
  // Before a save.
  void note_time();

 private:
  void adopt(const engine::Settings& settings);
  void note_changes(const engine::Settings& before);

  engine::World& world_;
  Scenery& scenery_;
  engine::Occasion occasion_ = engine::Occasion::kBoard;
  engine::Settings settings_{.resolution = engine::Resolution::kAuto};
  std::optional<engine::Settings> hosts_;  // as it last sent them
};

}  // namespace game
