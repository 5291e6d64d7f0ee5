// Sets the raycaster up for each frame, and keeps the time of day.
#pragma once

#include <optional>
#include <span>

#include "engine/base/arena.hpp"
#include "engine/play/play.hpp"
#include "engine/protocol/messages.hpp"
#include "engine/render/boxes.hpp"
#include "engine/render/design_preview.hpp"
#include "engine/world/world.hpp"

namespace game {

// What a menu shows in place of the world.
struct Exhibit {
  engine::Design design;
  engine::BlockType draft;  // of its cells of engine::kDraftType
  engine::Camera camera;
};

class Scenery {
 public:
  // What it takes from the arena.
  static constexpr std::size_t kBytes =
      engine::kMostBoxes * (sizeof(engine::Box) + sizeof(engine::BoxRecord)) +
      engine::DesignPreview::kBytes + engine::Arena::kLineBytes;

  explicit Scenery(engine::Arena& arena);

  // Whether the raycaster has this bit of its `effects` register.
  static bool is_fitted(std::uint32_t effect);

  // The clock is set only if the look's time has changed.
  void set_look(const engine::Look& look);
  // Since midnight.
  int minute() const;
  void set_minute(int minute) { time_ = engine::time_of_day(minute); }
  void tick();
  // While it is not the screen, the day stands still, so that the tiles of a picture agree.
  void set_tile(const engine::Tile& tile) { tile_ = tile; }
  const engine::Tile& tile() const { return tile_; }

  // Either of these, between frames. `aiming` outlines the block in the middle, and the
  // entities of a `play` are drawn.
  void describe(const engine::Camera& camera, engine::World& world, bool native, bool aiming,
                engine::Play* play);
  void describe(const Exhibit& exhibit, engine::World& world, bool native);

 private:
  bool show_stand_ins(engine::World& world, engine::Int3 eye, std::optional<engine::Int3> outlined,
                      engine::Play* play);

  std::span<engine::Box, engine::kMostBoxes> boxes_;
  std::span<engine::BoxRecord, engine::kMostBoxes> records_;
  engine::DesignPreview preview_;
  engine::Look look_;
  engine::Tile tile_;
  std::uint32_t time_ = engine::time_of_day(look_.minute);  // an engine::Angle
};

}  // namespace game
