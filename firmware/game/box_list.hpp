// The raycaster's list of moving boxes. That takes the CPU long, so the next frame's is made while
// the last is drawn, and stands if nothing changes before it is wanted.
#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <span>

#include "engine/base/arena.hpp"
#include "engine/play/play.hpp"
#include "engine/render/boxes.hpp"
#include "engine/render/troupe.hpp"

namespace game {

class BoxList {
 public:
  // What it takes from the arena, at most.
  static constexpr std::size_t kBytes =
      engine::kMostBoxes * (sizeof(engine::Box) + 2 * sizeof(engine::BoxRecord)) +
      engine::Arena::kLineBytes;

  // If the raycaster draws no boxes, only stand_ins_for() may be called. The characters share so
  // many.
  BoxList(engine::Arena& arena, bool is_drawn, std::size_t boxes_for_characters);

  // As engine::StartEscort.
  void start_escort(std::size_t boxes) { escort_ = std::min(boxes, engine::kMostBoxes); }
  bool has_escort() const { return escort_.has_value(); }

  // One for each character, and the entities'. They last until the next call of anything here.
  std::span<const engine::Box> stand_ins_for(engine::Play& play, const engine::Camera& camera);

  // Whether a list has been begun for this sight. It must be forgotten if anything else changes.
  bool is_for(const engine::Camera& camera, bool native) const {
    return lister_ && lister_->camera() == camera && lister_->viewport().native() == native;
  }
  void forget() { lister_.reset(); }
  // With no `lights`, the boxes are under the open sky.
  void begin(engine::Play& play, const engine::Camera& camera, const engine::Viewport& viewport,
             const engine::Daylight& daylight, const engine::Loader* lights);
  // Once it has been begun. Returns false if nothing was left to do.
  bool step();
  // How many CPU clocks the last list took.
  std::uint32_t cycles() const { return last_cycles_; }
  // Between frames: finishes it, and gives it to the raycaster.
  void hand_over();

 private:
  void cast(engine::Play& play, const engine::Camera& camera, const engine::Loader* lights);
  std::span<engine::Box> boxes_of(engine::Play& play, std::span<engine::Box> room);

  engine::Arena arena_;
  std::span<engine::Box, engine::kMostBoxes> boxes_;
  std::span<engine::BoxRecord> records_, spare_;
  std::size_t boxes_for_characters_;
  engine::Troupe troupe_;
  std::uint32_t cycles_ = 0, last_cycles_ = 0;  // spent on this list, and on the last
  bool is_handed_over_ = false;                 // the raycaster may be reading `records_`
  std::optional<engine::BoxLister> lister_;
  std::optional<std::size_t> escort_;
  std::optional<std::uint32_t> loaded_opening_;  // the last whose view has been whole
};

}  // namespace game
