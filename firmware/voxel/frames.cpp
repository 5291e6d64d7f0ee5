#include <algorithm>
#include <cmath>
#include <utility>

#include "drivers/interrupts.hpp"
#include "drivers/timer.hpp"
#include "engine/base/sight.hpp"
#include "engine/render/scene.hpp"
#include "voxel/stage.hpp"

namespace voxel {
namespace {

constinit engine::Look look;
constinit std::uint32_t buttons = 0, buttons_before = 0;
constinit std::uint64_t first_frame_at = 0, last_frame_at = 0;

engine::Angle to_angle(float degrees) {
  constexpr float kPerDegree = engine::kQuarterTurn / 90.0F;
  return static_cast<engine::Angle>(std::llround(std::fmod(degrees, 360.0F) * kPerDegree));
}

engine::Camera in_fixed_point(const Camera& camera) {
  const auto along = [](float blocks, int Cell::* axis) -> std::int64_t {
    const float inside = std::fmin(std::fmax(blocks, kLowest.*axis), kHighest.*axis + 0.99F);
    return std::lround(inside * engine::kOneBlock);
  };
  return {{along(camera.x, &Cell::x), along(camera.y, &Cell::y), along(camera.z, &Cell::z)},
          to_angle(camera.yaw),
          to_angle(std::clamp(camera.pitch, -90.0F, 90.0F))};
}

void describe(Stage& stage, const engine::Camera& camera) {
  using namespace regs::raycaster;
  stage.window().publish();
  engine::describe_world(stage.window(), mmio::write32);
  engine::describe_view(camera, stage, engine::Viewport(false), look, mmio::write32);
  engine::describe_daylight(engine::daylight_at(engine::time_of_day(look.minute)),
                            kEffectsDaylight.get(mmio::read32(kFitted)) != 0, mmio::write32);
  engine::describe_effects(look, camera, std::nullopt, mmio::write32);
  mmio::write32(kBoxCount, 0);
}

void await(regs::Field event) {
  interrupts::wait_until([event] { return event.get(mmio::read32(regs::system::kIrqPending)); },
                         event.mask);
}

}  // namespace

void Camera::move(float ahead, float rightwards) {
  constexpr float kUnit = 1 << 30;
  const float sine = engine::sine(to_angle(yaw)) / kUnit;
  const float cosine = engine::cosine(to_angle(yaw)) / kUnit;
  x += ahead * sine + rightwards * cosine;
  z += rightwards * sine - ahead * cosine;
}

Cell Camera::cell() const {
  const auto whole = [](float blocks) { return static_cast<int>(std::floor(blocks)); };
  return {whole(x), whole(y), whole(z)};
}

std::optional<Cell> Camera::aimed_at(int reach) const {
  engine::Sight sight(in_fixed_point(*this), std::clamp(reach, 0, Stage::view()));
  while (block_at(sight.cell()) == kAir) {
    if (!sight.advance()) return std::nullopt;
  }
  return sight.cell();
}

// The raycaster is idle whenever the program's own code runs, so blocks can change at any time.
void draw(const Camera& camera) {
  Stage& stage = Stage::get();
  auto& [shown, hidden] = stage.pictures();
  describe(stage, in_fixed_point(camera));
  mmio::write32(regs::raycaster::kTarget, hidden);
  await(regs::system::kIrqPendingDisplayFlipped);
  mmio::write32(regs::raycaster::kCommand, regs::raycaster::kCommandStart.mask);
  await(regs::system::kIrqPendingRaycasterIdle);
  std::swap(shown, hidden);
  mmio::write32(regs::display::kPicture, shown | regs::display::kPictureEnable.mask);

  buttons_before = std::exchange(buttons, mmio::read32(regs::system::kButtons));
  last_frame_at = timer::now();
  if (first_frame_at == 0) first_frame_at = last_frame_at;
}

void set_time(int hour, int minute) {
  constexpr int kDay = engine::kMinutesPerDay;
  look.minute = ((hour % 24 * 60 + minute % kDay) % kDay + kDay) % kDay;
}

bool held(Button button) { return (buttons & button) != 0; }

bool pressed(Button button) { return (buttons & ~buttons_before & button) != 0; }

float seconds() { return static_cast<float>(last_frame_at - first_frame_at) / regs::kCpuHz; }

}  // namespace voxel
