// Sets the raycaster up for each frame, and keeps the time of day.
#pragma once

#include <span>

#include "engine/arena.hpp"
#include "engine/boxes.hpp"
#include "engine/loader.hpp"
#include "engine/messages.hpp"

namespace game {

class Scenery {
 public:
  // What it takes from the arena.
  static constexpr std::size_t kBytes = engine::kMostBoxes * sizeof(engine::BoxRecord);

  explicit Scenery(engine::Arena& arena);

  // Whether the raycaster has this bit of its `effects` register.
  static bool is_fitted(std::uint32_t effect);

  // The clock is set only if the look's time has changed.
  void set_look(const engine::Look& look);
  void tick();

  // Between frames.
  void describe(const engine::Camera& camera, const engine::Loader& loader,
                const engine::Settings& settings, std::span<const engine::Box> boxes = {});

 private:
  std::span<engine::BoxRecord, engine::kMostBoxes> records_;
  engine::Look look_;
  std::uint32_t time_ = engine::time_of_day(look_.minute);  // an engine::Angle
};

}  // namespace game
