// The game's state, from where the world puts the player to the saves that put them back.
#pragma once

#include <optional>

#include "engine/play/play.hpp"
#include "engine/world/save_schedule.hpp"
#include "game/settings_keeper.hpp"

namespace game {

class SavedPlay {
 public:
  SavedPlay(engine::World& world, SettingsKeeper& settings)
      : world_(world), settings_(settings), schedule_(world), play_(world) {}

  // Finding a starting place takes long, so that waits for the first call, in case the host asks
  // for another.
  engine::Play& play();
  // For what does not depend on where the player is.
  engine::Play& unplaced() { return play_; }
  // After the world has become another.
  void restart();
  void teleport(const engine::Teleport& teleport);

  // At each tick of the clock.
  void save_if_due();
  void save(engine::Saver::Scope scope = engine::Saver::Scope::kEverything);
  // Before each step of the world. A save may begin well after it was asked for, and must have the
  // player's place as of then.
  void follow_player() {
    if (placed_ && world_.saver().busy()) note_place();
  }

 private:
  void note_place();

  engine::World& world_;
  SettingsKeeper& settings_;
  engine::SaveSchedule schedule_;
  bool placed_ = false;
  std::optional<engine::Camera> untouched_;  // where they began, until they move or edit
  engine::Play play_;
};

}  // namespace game
