#include "game/scenery.hpp"

#include "drivers/mmio.hpp"
#include "engine/sight.hpp"
#include "game/hands.hpp"
#include "game/scene.hpp"

namespace game {
namespace {

namespace r = regs::raycaster;

// A minute of the day passes in each second.
constexpr std::uint32_t kTimePerTick = engine::time_of_day(1) / engine::kTicksPerSecond;

// The window has all that the picture shows, so this never waits for a chunk.
std::optional<engine::Int3> block_aimed_at(const engine::Camera& camera,
                                           const engine::Window& window) {
  for (engine::Sight sight(camera, Hands::kReach); sight.advance();) {
    if (window.is_tangible(sight.cell())) return sight.cell();
  }
  return std::nullopt;
}

}  // namespace

Scenery::Scenery(engine::Arena& arena)
    : records_(arena.take<engine::BoxRecord>(engine::kMostBoxes)) {
  mmio::write32(r::kBoxes, arena.address_of(records_.data()));
}

bool Scenery::is_fitted(std::uint32_t effect) { return (mmio::read32(r::kFitted) & effect) != 0; }

void Scenery::set_look(const engine::Look& look) {
  if (look.minute != look_.minute) time_ = engine::time_of_day(look.minute);
  look_ = look;
}

void Scenery::tick() {
  if (look_.day_runs) time_ += kTimePerTick;
}

void Scenery::describe(const engine::Camera& camera, const engine::Loader& loader,
                       const engine::Settings& settings, std::span<const engine::Box> boxes) {
  const engine::Daylight day = engine::daylight_at(static_cast<engine::Angle>(time_));
  const bool aiming =
      settings.overlay == engine::Overlay::kHud && is_fitted(r::kEffectsOutline.mask);
  describe_view(camera, loader, settings.native, look_, mmio::write32);
  describe_daylight(day, is_fitted(look_.effects & r::kEffectsDaylight.mask), mmio::write32);
  describe_effects(look_, camera, aiming ? block_aimed_at(camera, loader.window()) : std::nullopt,
                   mmio::write32);
  const int halvings = settings.native ? 0 : 1;
  mmio::write32(r::kBoxCount, engine::list_boxes(boxes, camera, regs::kScreenWidth >> halvings,
                                                 regs::kScreenHeight >> halvings, day, records_));
}

}  // namespace game
