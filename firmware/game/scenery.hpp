// Sets the raycaster up for each frame, and keeps the time of day.
#pragma once

#include <optional>

#include "engine/base/arena.hpp"
#include "engine/play/play.hpp"
#include "engine/protocol/messages.hpp"
#include "engine/render/design_preview.hpp"
#include "engine/world/world.hpp"
#include "game/box_list.hpp"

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
      BoxList::kBytes + engine::DesignPreview::kBytes + engine::Arena::kLineBytes;

  explicit Scenery(engine::Arena& arena);

  static engine::Fitted fitted();
  // Whether the raycaster has this bit of its `effects` register.
  static bool is_fitted(std::uint32_t effect);

  // The clock is set only if the look's time has changed.
  void set_look(const engine::Look& look);
  // For the world's Focus.
  int first_lit_ring(const engine::Loader& loader) const;
  std::uint32_t ambient() const { return ambient_; }
  // Since midnight.
  int minute() const;
  void set_minute(int minute);
  void tick();
  // While it is not the screen, the day stands still, so that the tiles of a picture agree.
  void set_tile(const engine::Tile& tile) { tile_ = tile; }
  const engine::Tile& tile() const { return tile_; }
  BoxList& boxes() { return boxes_; }

  // At any time: a short step of the work for a frame from there, or false if none is left.
  bool prepare(const engine::Camera& camera, bool native, engine::Play& play,
               const engine::Loader& loader);

  // Either of these, between frames. `aiming` outlines the block in the middle, and the
  // entities of a `play` are drawn.
  void describe(const engine::Camera& camera, engine::World& world, bool native, bool aiming,
                engine::Play* play);
  void describe(const Exhibit& exhibit, engine::World& world, bool native);

 private:
  engine::Daylight daylight() const;
  bool shows_light() const;
  bool show_stand_ins(engine::World& world, const engine::Camera& camera,
                      std::optional<engine::Int3> outlined, engine::Play* play);

  BoxList boxes_;
  engine::DesignPreview preview_;
  engine::Look look_;
  engine::Tile tile_;
  std::uint32_t time_ = engine::time_of_day(look_.minute);  // an engine::Angle
  std::uint32_t ambient_ = daylight().ambient;  // of about that time, which is quicker to have
};

}  // namespace game
