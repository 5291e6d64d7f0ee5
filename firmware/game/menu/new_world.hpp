// The page that makes a new world. The terrain behind it is generated afresh at each change, while
// the world that is being played stays as it is until the player agrees to leave it.
#pragma once

#include <optional>

#include "game/menu/context.hpp"
#include "game/menu/form.hpp"
#include "game/menu/vantage.hpp"

namespace game {

class NewWorld {
 public:
  explicit NewWorld(const Context& context) : context_(context) {}

  // The settings start as those of the world that is being played.
  void open();
  // After each tick: shows the settings as they now are.
  void update_preview();
  void close();
  // None unless it is open.
  const std::optional<engine::Camera>& camera() const { return camera_; }

  Next page(Form& form);
  Next question_page(Form& form);
  // Once the player has asked for it, and the old world is saved. False if the flash refuses.
  bool is_wanted() const { return wanted_; }
  bool create();

 private:
  void terrain_rows(Form& form);
  Next ask_for_it();

  const Context& context_;
  engine::WorldSettings draft_;
  int w_ = 0;
  Subject subject_ = Subject::kLandscape;
  bool wanted_ = false;
  bool refused_ = false;

  std::optional<engine::Camera> camera_;
  engine::Terrain shown_;
  Subject subject_shown_ = Subject::kLandscape;
};

}  // namespace game
