#include "game/scenery.hpp"

#include "drivers/mmio.hpp"
#include "engine/render/scene.hpp"
#include "game/aim.hpp"

namespace game {
namespace {

namespace r = regs::raycaster;

// A minute of the day passes in each second.
constexpr std::uint32_t kTimePerTick = engine::time_of_day(1) / engine::kTicksPerSecond;

// The entities, and then the preview of a paste. Returns how many that is.
std::size_t list_boxes_of(engine::Play& play, std::span<engine::Box> boxes) {
  constexpr std::uint8_t kFadedPreview = 4;
  constexpr int kHalfBlock = engine::kOneBlock / 2;
  const engine::BlockTable& types = play.simulation().grid.types();
  std::size_t count = play.simulation().entities.list(boxes, types);
  const auto add_lump = [&](const engine::CellBox& cells, engine::Block type) {
    const auto middle = [&](engine::Axis axis) {
      return (std::int64_t{cells.low.*axis} + cells.high.*axis + 1) * kHalfBlock;
    };
    boxes[count++] = {
        .centre = {middle(&engine::Int3::x), middle(&engine::Int3::y), middle(&engine::Int3::z)},
        .half_size = cells.size() * kHalfBlock,
        .top = types[type].top,
        .side = types[type].side,
        .texture = engine::texture_of(types[type]),
        .faded = kFadedPreview};
  };
  play.tools().for_each_lump(boxes.size() - count, add_lump);
  return count;
}

}  // namespace

Scenery::Scenery(engine::Arena& arena)
    : boxes_(arena.take<engine::Box>(engine::kMostBoxes)),
      records_(arena.take<engine::BoxRecord>(engine::kMostBoxes)),
      preview_(arena) {
  mmio::write32(r::kBoxes, arena.address_of(records_.data()));
}

bool Scenery::is_fitted(std::uint32_t effect) { return (mmio::read32(r::kFitted) & effect) != 0; }

void Scenery::set_look(const engine::Look& look) {
  if (look.minute != look_.minute) set_minute(look.minute);
  look_ = look;
}

int Scenery::minute() const {
  return static_cast<int>(time_ / engine::time_of_day(1) % engine::kMinutesPerDay);
}

void Scenery::tick() {
  if (look_.day_runs && tile_.is_screen()) time_ += kTimePerTick;
}

void Scenery::describe(const engine::Camera& camera, engine::World& world, bool native, bool aiming,
                       engine::Play* play) {
  const engine::Daylight day = engine::daylight_at(static_cast<engine::Angle>(time_));
  const engine::Loader& loader = world.loader();
  std::optional<engine::Int3> outlined;
  if (aiming && play != nullptr && (look_.effects & r::kEffectsOutline.mask) != 0) {
    outlined = block_aimed_at(camera, play->owner().walker.physique.reach(), loader.window());
  }
  describe_world(loader.window(), mmio::write32);
  const engine::Viewport viewport(native, tile_);
  describe_view(camera, loader, viewport, look_, mmio::write32);
  describe_daylight(day, is_fitted(look_.effects & r::kEffectsDaylight.mask), mmio::write32);
  describe_effects(look_, camera, outlined, mmio::write32);
  if (!is_fitted(r::kEffectsBoxes.mask) && show_stand_ins(world, camera.block(), outlined, play)) {
    describe_murk(day, engine::StandIns::kClearReach, mmio::write32);
  }

  const bool has_boxes = play != nullptr && is_fitted(r::kEffectsBoxes.mask);
  const auto boxes = boxes_.first(has_boxes ? list_boxes_of(*play, boxes_) : 0);
  mmio::write32(r::kBoxCount, engine::list_boxes(boxes, camera, viewport, day, records_));
}

// Returns whether the eye is under water.
bool Scenery::show_stand_ins(engine::World& world, engine::Int3 eye,
                             std::optional<engine::Int3> outlined, engine::Play* play) {
  engine::StandIns::Wanted wanted{.eye = eye, .highlighted = outlined};
  if (play != nullptr) {
    wanted.eye_is_free = play->owner().walker.gait != engine::Gait::kGhost;
    if ((look_.effects & r::kEffectsBoxes.mask) != 0) {
      const engine::Simulation& all = play->simulation();
      wanted.boxes = boxes_.first(all.entities.list(boxes_, all.grid.types()));
    }
  }
  return world.show_stand_ins(wanted);
}

// It is always morning in the preview.
void Scenery::describe(const Exhibit& exhibit, engine::World& world, bool native) {
  const engine::Look look{.effects = look_.effects, .dither = look_.dither};
  world.recolour(engine::kDraftType, exhibit.draft);
  preview_.show(exhibit.design, world.catalogue().types, exhibit.draft.substance);
  describe_tables(preview_.tables(world.loader().window().tables()), mmio::write32);
  describe_view(exhibit.camera, preview_, engine::Viewport(native, tile_), look, mmio::write32);
  describe_daylight(engine::daylight_at(engine::time_of_day(look.minute)),
                    is_fitted(look.effects & r::kEffectsDaylight.mask), mmio::write32);
  describe_effects(look, exhibit.camera, std::nullopt, mmio::write32);
  mmio::write32(r::kBoxCount, 0);
}

}  // namespace game
