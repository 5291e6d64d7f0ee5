// The block in the middle of the picture.
#pragma once

#include <optional>

#include "engine/world/cell_report.hpp"
#include "engine/world/world.hpp"
#include "game/line.hpp"

namespace game {

// The window has all that the picture shows, so this never waits for a chunk.
std::optional<engine::Int3> block_aimed_at(const engine::Camera& camera, int reach,
                                           const engine::Window& window);

// Puts a cell's report in words, without waiting for its chunk or for its type's name.
class CellCaption {
 public:
  explicit CellCaption(engine::World& world) : world_(world) {}
  // While something is not at hand, it gives what it gave last.
  const Line& of(const std::optional<engine::Int3>& cell);
  // Whether of() last gave such an old caption.
  bool is_stale() const { return is_stale_; }

 private:
  std::optional<Line> name_of(engine::Block type);

  engine::World& world_;
  Line caption_;
  bool is_stale_ = false;
};

}  // namespace game
