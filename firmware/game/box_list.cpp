#include "game/box_list.hpp"

#include <utility>

#include "drivers/mmio.hpp"
#include "engine/render/escort.hpp"
#include "engine/render/recipes.hpp"
#include "game/tick_clock.hpp"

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

BoxList::BoxList(engine::Arena& arena, bool is_drawn, std::size_t boxes_for_characters)
    : arena_(arena),
      boxes_(arena.take<engine::Box>(engine::kMostBoxes)),
      records_(arena.take<engine::BoxRecord>(is_drawn ? engine::kMostBoxes : 0)),
      spare_(arena.take<engine::BoxRecord>(records_.size())),
      boxes_for_characters_(boxes_for_characters) {}

// Distant animals come with the last of the distant land, which would else be a fifth later.
void BoxList::cast(engine::Play& play, const engine::Camera& camera, const engine::Loader* lights) {
  constexpr int kViewWhileLoading = 14;
  const engine::World& world = play.simulation().world;
  const engine::Catalogue& catalogue = world.catalogue();
  if (world.settled()) loaded_opening_ = world.openings();
  const int view = world.loader().view();
  const int animals_view =
      loaded_opening_ == world.openings() ? view : std::min(view, kViewWhileLoading);
  const auto light_at = [lights](const engine::Int3& cell) {
    return lights != nullptr ? lights->light_at(cell) : engine::CellLight{};
  };
  troupe_.begin(camera, play.owner().walker.physique, animals_view);
  play.for_each_character([&](const engine::Character& character) {
    troupe_.add(character, catalogue.breed(character.breed).figure, light_at);
  });
}

std::span<const engine::Box> BoxList::stand_ins_for(engine::Play& play,
                                                    const engine::Camera& camera) {
  const engine::Simulation& all = play.simulation();
  cast(play, camera, nullptr);
  const std::size_t count = troupe_.list(boxes_.first(troupe_.size()));
  return boxes_.first(count + all.entities.list(boxes_.subspan(count), all.grid.types()));
}

// The entities, and then the preview of a paste.
std::span<engine::Box> BoxList::boxes_of(engine::Play& play, std::span<engine::Box> room) {
  constexpr std::uint8_t kFadedPreview = 4;
  constexpr int kHalfBlock = engine::kOneBlock / 2;
  const engine::BlockTable& types = play.simulation().grid.types();
  std::size_t count = play.simulation().entities.list(room, types);
  const auto add_lump = [&](const engine::CellBox& cells, engine::Block type) {
    const auto middle = [&](engine::Axis axis) {
      return (std::int64_t{cells.low.*axis} + cells.high.*axis + 1) * kHalfBlock;
    };
    room[count++] = {
        .centre = {middle(&engine::Int3::x), middle(&engine::Int3::y), middle(&engine::Int3::z)},
        .half_size = cells.size() * kHalfBlock,
        .top = types[type].top,
        .side = types[type].side,
        .texture = engine::texture_of(types[type]),
        .faded = kFadedPreview};
  };
  play.tools().for_each_lump(room.size() - count, add_lump);
  return room.first(count);
}

void BoxList::begin(engine::Play& play, const engine::Camera& camera,
                    const engine::Viewport& viewport, const engine::Daylight& daylight,
                    const engine::Loader* lights) {
  const std::uint32_t began = cycles_now();
  if (std::exchange(is_handed_over_, false)) std::swap(records_, spare_);
  if (escort_) engine::place_escort(camera, play.ticks(), boxes_.first(*escort_));
  cast(play, camera, lights);
  // Each character is sure of one box.
  const std::span<engine::Box> boxes =
      escort_ ? boxes_.first(*escort_)
              : boxes_of(play, boxes_.first(boxes_.size() - troupe_.size()));
  for (engine::Box& box : boxes)
    box.light = lights != nullptr ? light_round(box, *lights) : engine::CellLight{};
  const std::size_t share =
      std::max(boxes_for_characters_, boxes.size() + troupe_.size()) - boxes.size();
  const std::size_t room = std::min(share, boxes_.size() - boxes.size());
  const std::size_t count =
      boxes.size() + troupe_.list(boxes_.subspan(boxes.size(), room), viewport.native());
  lister_.emplace(boxes_.first(count), camera, viewport, daylight,
                  records_.first<engine::kMostBoxes>());
  cycles_ = cycles_now() - began;
}

bool BoxList::step() {
  const std::uint32_t began = cycles_now();
  if (!lister_ || !lister_->step()) return false;
  cycles_ += cycles_now() - began;
  return true;
}

void BoxList::hand_over() {
  const std::uint32_t began = cycles_now();
  mmio::write32(regs::raycaster::kBoxCount, lister_ ? lister_->finish() : 0);
  last_cycles_ = lister_ ? cycles_ + cycles_now() - began : 0;
  mmio::write32(regs::raycaster::kBoxes, arena_.address_of(records_.data()));
  is_handed_over_ = true;
}

}  // namespace game
