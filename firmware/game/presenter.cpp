#include "game/presenter.hpp"

#include <utility>

#include "drivers/mmio.hpp"
#include "gen/regs.hpp"

namespace game {
namespace {

namespace ray = regs::raycaster;
namespace display = regs::display;

std::uint32_t take_picture(engine::Arena& arena) {
  return arena.address_of(arena.take<std::uint8_t>(Presenter::kBytes / 2).data());
}

}  // namespace

Presenter::Presenter(engine::Arena& arena)
    : front_(take_picture(arena)), back_(take_picture(arena)) {
  mmio::write32(ray::kTarget, back_);
}

Presenter::State Presenter::poll() {
  if (state_ == State::kDrawing) {
    if (ray::kStatusBusy.get(mmio::read32(ray::kStatus)) != 0) return state_;
    flip();
  }
  const bool flipping = display::kStatusFlipPending.get(mmio::read32(display::kStatus)) != 0;
  state_ = flipping ? State::kFlipping : State::kReady;
  mmio::barrier();
  return state_;
}

void Presenter::draw(bool native) {
  mmio::barrier();
  mmio::write32(ray::kCommand, ray::kCommandStart.mask);
  state_ = State::kDrawing;
  native_ = native;
}

void Presenter::flip() {
  std::swap(front_, back_);
  mmio::write32(display::kPicture, front_ | display::kPictureEnable.mask |
                                       display::kPictureNative.put(native_ ? 1 : 0));
  mmio::write32(ray::kTarget, back_);
  ++frames_drawn_;
  last_cost_ = {mmio::read32(ray::kCycles), mmio::read32(ray::kPasses), mmio::read32(ray::kRetries),
                mmio::read32(ray::kFills), mmio::read32(ray::kHits)};
  judge_lateness();
}

void Presenter::judge_lateness() {
  const std::uint32_t now = mmio::read32(display::kRefreshes);
  const std::uint32_t refresh = mmio::read32(regs::system::kRayHz) / engine::kTicksPerSecond;
  if (shown_at_ && now - *shown_at_ > last_cost_.cycles / refresh + 1) ++late_frames_;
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
