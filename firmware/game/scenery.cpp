#include "game/scenery.hpp"

#include "drivers/mmio.hpp"
#include "engine/render/scene.hpp"
#include "game/aim.hpp"

namespace game {
namespace {

namespace r = regs::raycaster;

// A minute of the day passes in each second.
constexpr std::uint32_t kTimePerTick = engine::time_of_day(1) / engine::kTicksPerSecond;

// Listing a box takes the CPU longer on the boards with fewer lanes, whose caches are smaller too.
std::size_t boxes_for_characters() { return mmio::read32(regs::system::kLanes) > 4 ? 112 : 56; }

}  // namespace

Scenery::Scenery(engine::Arena& arena)
    : boxes_(arena, is_fitted(r::kEffectsBoxes.mask), boxes_for_characters()), preview_(arena) {}

engine::Fitted Scenery::fitted() {
  return {mmio::read32(r::kFitted), static_cast<int>(mmio::read32(r::kRings))};
}

bool Scenery::is_fitted(std::uint32_t effect) { return (mmio::read32(r::kFitted) & effect) != 0; }

void Scenery::set_look(const engine::Look& look) {
  if (look.minute != look_.minute) set_minute(look.minute);
  look_ = look;
}

int Scenery::minute() const {
  return static_cast<int>(time_ / engine::time_of_day(1) % engine::kMinutesPerDay);
}

void Scenery::set_minute(int minute) {
  time_ = engine::time_of_day(minute);
  ambient_ = daylight().ambient;
}

void Scenery::tick() {
  if (!look_.day_runs || !tile_.is_screen()) return;
  time_ += kTimePerTick;
  if (time_ % engine::time_of_day(1) < kTimePerTick) ambient_ = daylight().ambient;
}

engine::Daylight Scenery::daylight() const {
  return engine::daylight_at(static_cast<engine::Angle>(time_));
}

bool Scenery::shows_light() const {
  return is_fitted(look_.effects & (r::kEffectsLight.mask | r::kEffectsPlainLight.mask));
}

int Scenery::first_lit_ring(const engine::Loader& loader) const {
  const bool is_lit = (look_.effects & r::kEffectsLight.mask) != 0;
  return is_lit ? std::min<int>(look_.detail, loader.last_ring()) : engine::kStoredRings;
}

bool Scenery::prepare(const engine::Camera& camera, bool native, engine::Play& play,
                      const engine::Loader& loader) {
  if (!is_fitted(r::kEffectsBoxes.mask)) return false;
  if (boxes_.is_for(camera, native)) return boxes_.step();
  boxes_.begin(play, camera, engine::Viewport(native, tile_), daylight(),
               shows_light() ? &loader : nullptr);
  return true;
}

void Scenery::describe(const engine::Camera& camera, engine::World& world, bool native, bool aiming,
                       engine::Play* play) {
  const engine::Daylight day = daylight();
  const engine::Loader& loader = world.loader();
  std::optional<engine::Int3> outlined;
  if (aiming && play != nullptr && (look_.effects & r::kEffectsOutline.mask) != 0) {
    outlined = block_aimed_at(camera, play->owner().walker.physique.reach(), loader.window());
  }
  describe_world(loader.window(), mmio::write32);
  const engine::Viewport viewport(native, tile_);
  describe_view(camera, loader, viewport, look_, mmio::write32);
  const engine::CellLight at_eye =
      shows_light() ? loader.light_at(camera.block()) : engine::CellLight{};
  describe_daylight(day, is_fitted(look_.effects & r::kEffectsDaylight.mask), mmio::write32,
                    at_eye);
  engine::Look look = look_;
  if (!loader.window().has_normals()) look.effects &= ~r::kEffectsNormals.mask;  // which saves time
  describe_effects(look, camera, outlined, mmio::write32,
                   shows_light() ? day.lamp_strength(at_eye) : 256);
  // At half resolution the raycaster has time to spare, and the CPU has none.
  if (native && is_fitted(r::kEffectsShadows.mask))
    describe_shadows(camera, loader, day, look_, mmio::write32);
  if (show_stand_ins(world, camera, outlined, play)) {
    describe_murk(day, at_eye, engine::StandIns::kClearReach, mmio::write32);
  }

  if (play != nullptr) {
    prepare(camera, native, *play, loader);
  } else {
    boxes_.forget();
  }
  boxes_.hand_over();
}

// For the effects that are not fitted. Returns whether the eye is under opaque water.
bool Scenery::show_stand_ins(engine::World& world, const engine::Camera& camera,
                             std::optional<engine::Int3> outlined, engine::Play* play) {
  const engine::Fitted fitted = Scenery::fitted();
  if (!engine::StandIns::are_needed(fitted)) return false;
  engine::StandIns::Wanted wanted{.eye = camera.block(),
                                  .water_is_opaque = !fitted.has(r::kEffectsWater)};
  if (!fitted.has(r::kEffectsOutline)) wanted.highlighted = outlined;
  if (play != nullptr) {
    wanted.eye_is_free =
        !fitted.has(r::kEffectsCustoms) && play->owner().walker.gait != engine::Gait::kGhost;
    if ((look_.effects & ~fitted.effects & r::kEffectsBoxes.mask) != 0)
      wanted.boxes = boxes_.stand_ins_for(*play, camera);
  }
  return world.show_stand_ins(wanted);
}

// It is always morning in the preview, under the open sky.
void Scenery::describe(const Exhibit& exhibit, engine::World& world, bool native) {
  constexpr std::uint32_t kOfTheWorld =
      r::kEffectsLight.mask | r::kEffectsPlainLight.mask | r::kEffectsNormals.mask;
  const engine::Look look{.effects = static_cast<std::uint16_t>(look_.effects & ~kOfTheWorld),
                          .dither = look_.dither};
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
