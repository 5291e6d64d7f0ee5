#include "game/presenter.hpp"

#include <algorithm>
#include <utility>

#include "drivers/mmio.hpp"
#include "engine/render/frame_buffers.hpp"
#include "gen/regs.hpp"

namespace game {
namespace {

namespace ray = regs::raycaster;
namespace display = regs::display;

std::size_t bytes_of_picture() {
  return engine::picture_bytes(mmio::read32(regs::system::kRamBytes));
}

std::uint32_t take_picture(engine::Arena& arena) {
  return arena.address_of(arena.take<std::uint8_t>(bytes_of_picture()).data());
}

// The raycaster's.
std::uint32_t refresh_clocks() {
  return mmio::read32(regs::system::kRayHz) / engine::kTicksPerSecond;
}

std::uint32_t to_ray_clocks(std::uint32_t cpu_clocks) {
  constexpr std::uint32_t kSteps = 16;
  const std::uint32_t step_hz = mmio::read32(regs::system::kCpuHz) / kSteps;
  return cpu_clocks / kSteps * (mmio::read32(regs::system::kRayHz) / step_hz);
}

}  // namespace

bool Presenter::can_be_native() {
  return engine::has_room_for_native(mmio::read32(regs::system::kRamBytes));
}

std::size_t Presenter::bytes() {
  return 2 * bytes_of_picture() + IconCache::bytes(can_be_native());
}

Presenter::Presenter(engine::Arena& arena)
    : front_(take_picture(arena)),
      back_(take_picture(arena)),
      insets_(arena, can_be_native()),
      auto_resolution_(refresh_clocks()) {
  mmio::write32(ray::kTarget, back_);
}

Presenter::State Presenter::poll() {
  if (state_ == State::kDrawing) {
    if (ray::kStatusBusy.get(mmio::read32(ray::kStatus)) != 0) return state_;
    flip();
  }
  const bool flipping = display::kStatusFlipPending.get(mmio::read32(display::kStatus)) != 0;
  if (state_ != State::kReady) ready_at_ = mmio::read32(regs::timer::kTimeLow);
  state_ = flipping ? State::kFlipping : State::kReady;
  mmio::barrier();
  return state_;
}

bool Presenter::choose(engine::Resolution resolution) {
  automatic_ = resolution == engine::Resolution::kAuto;
  return automatic_ ? auto_resolution_.native() : resolution == engine::Resolution::kNative;
}

void Presenter::draw(bool native, std::uint32_t patching) {
  preparing_ = shown_at_ ? std::max(mmio::read32(regs::timer::kTimeLow) - ready_at_, patching) : 0;
  mmio::barrier();
  mmio::write32(ray::kCommand, ray::kCommandStart.mask);
  state_ = State::kDrawing;
  native_ = native;
}

// The insets come last, so that they never make a frame miss its blank. If that has just passed,
// the beam still has most of a refresh to go before it reaches the bar.
void Presenter::flip() {
  std::swap(front_, back_);
  mmio::write32(display::kPicture, front_ | display::kPictureEnable.mask |
                                       display::kPictureNative.put(native_ ? 1 : 0));
  mmio::write32(ray::kTarget, back_);
  ++frames_drawn_;
  last_cost_ = {mmio::read32(ray::kCycles), mmio::read32(ray::kPasses), mmio::read32(ray::kRetries),
                mmio::read32(ray::kFills), mmio::read32(ray::kHits)};
  const std::uint32_t drawing = last_cost_.cycles, preparing = to_ray_clocks(preparing_);
  if (automatic_) auto_resolution_.note_frame(drawing, preparing);
  was_quick_ = drawing + preparing < refresh_clocks() / 2;
  times_ = {static_cast<std::uint16_t>(times_.frames + 1), times_.drawing + drawing,
            times_.preparing + preparing, std::max(times_.longest, drawing + preparing)};
  judge_lateness();
  insets_.draw(
      {reinterpret_cast<std::uint16_t*>(front_), native_});  // NOLINT(performance-no-int-to-ptr)
}

void Presenter::judge_lateness() {
  const std::uint32_t now = mmio::read32(display::kRefreshes);
  if (shown_at_ && now - *shown_at_ > last_cost_.cycles / refresh_clocks() + 1) ++late_frames_;
  shown_at_ = now;
}

std::uint32_t Presenter::awaited_events() const {
  switch (state_) {
    case State::kDrawing: return regs::system::kIrqPendingRaycasterIdle.mask;
    case State::kFlipping: return regs::system::kIrqPendingDisplayFlipped.mask;
    case State::kReady: break;
  }
  return 0;
}

}  // namespace game
