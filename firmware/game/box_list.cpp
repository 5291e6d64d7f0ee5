#include "game/box_list.hpp"

#include <utility>

#include "drivers/mmio.hpp"
#include "engine/render/escort.hpp"
#include "engine/render/recipes.hpp"

namespace game {
namespace {

// One that has only just come loose is in a cell that is still dark, so there the cell above
// counts.
engine::CellLight light_round(const engine::Box& box, const engine::Loader& loader) {
  const engine::Int3 middle = engine::Camera{box.centre}.block();
  const engine::CellLight light = loader.light_at(middle);
  if (light != engine::CellLight{0}) return light;
  const int above = box.half_size.y / engine::kOneBlock + 1;
  return loader.light_at({middle.x, middle.y + above, middle.z});
}

}  // namespace

BoxList::BoxList(engine::Arena& arena, bool is_drawn)
    : arena_(arena),
      boxes_(arena.take<engine::Box>(engine::kMostBoxes)),
      records_(arena.take<engine::BoxRecord>(is_drawn ? engine::kMostBoxes : 0)),
      spare_(arena.take<engine::BoxRecord>(records_.size())) {}

std::span<const engine::Box> BoxList::entities_of(engine::Play& play) {
  const engine::Simulation& all = play.simulation();
  return boxes_.first(all.entities.list(boxes_, all.grid.types()));
}

// The entities, and then the preview of a paste.
std::span<engine::Box> BoxList::boxes_of(engine::Play& play) {
  constexpr std::uint8_t kFadedPreview = 4;
  constexpr int kHalfBlock = engine::kOneBlock / 2;
  const engine::BlockTable& types = play.simulation().grid.types();
  std::size_t count = entities_of(play).size();
  const auto add_lump = [&](const engine::CellBox& cells, engine::Block type) {
    const auto middle = [&](engine::Axis axis) {
      return (std::int64_t{cells.low.*axis} + cells.high.*axis + 1) * kHalfBlock;
    };
    boxes_[count++] = {
        .centre = {middle(&engine::Int3::x), middle(&engine::Int3::y), middle(&engine::Int3::z)},
        .half_size = cells.size() * kHalfBlock,
        .top = types[type].top,
        .side = types[type].side,
        .texture = engine::texture_of(types[type]),
        .faded = kFadedPreview};
  };
  play.tools().for_each_lump(boxes_.size() - count, add_lump);
  return boxes_.first(count);
}

void BoxList::begin(engine::Play& play, const engine::Camera& camera,
                    const engine::Viewport& viewport, const engine::Daylight& daylight,
                    const engine::Loader* lights) {
  if (std::exchange(is_handed_over_, false)) std::swap(records_, spare_);
  if (escort_) engine::place_escort(camera, play.ticks(), boxes_.first(*escort_));
  const std::span<engine::Box> boxes = escort_ ? boxes_.first(*escort_) : boxes_of(play);
  for (engine::Box& box : boxes)
    box.light = lights != nullptr ? light_round(box, *lights) : engine::CellLight{};
  lister_.emplace(boxes, camera, viewport, daylight, records_.first<engine::kMostBoxes>());
}

void BoxList::hand_over() {
  listed_ = lister_ ? lister_->finish() : 0;
  mmio::write32(regs::raycaster::kBoxCount, listed_);
  mmio::write32(regs::raycaster::kBoxes, arena_.address_of(records_.data()));
  is_handed_over_ = true;
}

}  // namespace game
