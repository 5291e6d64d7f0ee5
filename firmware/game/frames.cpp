#include "game/frames.hpp"

#include <algorithm>

#include "game/scene.hpp"

namespace game {

Frames::Frames(const Context& context, Presenter& presenter, Ticker& ticker)
    : context_(context),
      presenter_(presenter),
      ticker_(ticker),
      budget_(mmio::read32(regs::system::kCpuHz)) {
  describe_world(context.world.loader().window(), mmio::write32);
}

bool Frames::poll() {
  budget_.watch_blanks();  // before a frame is prepared, which may take long
  if (presenter_.poll() == Presenter::State::kDrawing) return false;
  const engine::Camera camera = ticker_.viewpoint();
  const std::uint32_t before = cycles_now();
  context_.world.follow({camera.block(), context_.settings.now().view, camera.yaw});
  patching_ = std::max(patching_, cycles_now() - before);
  window_cycles_ = std::max(window_cycles_, patching_);
  if (presenter_.state() == Presenter::State::kReady && to_start_ > 0) start();
  return true;
}

void Frames::draw(const engine::Draw& draw) {
  if (to_start_ == 0) presenter_.pause();
  to_start_ = draw.frames;
}

bool Frames::has_time_for_a_tick() {
  const bool blank_is_near = budget_.allowance() != Allowance::kLong;
  return !is_drawing() || (!blank_is_near && presenter_.poll() != Presenter::State::kReady);
}

void Frames::start() {
  auto& [world, play, scenery, settings, presenter] = context_;
  Menus& menus = ticker_.menus();
  const engine::Tile& tile = scenery.tile();
  const bool native = tile.is_screen() ? presenter_.choose(settings.now().resolution) : tile.native;
  const bool has_hands = !menus.is_open() && !ticker_.is_touring();
  if (const std::optional<Exhibit> exhibit = menus.exhibit()) {
    scenery.describe(*exhibit, world, native);
  } else {
    const bool aiming = settings.now().overlay == engine::Overlay::kHud && has_hands;
    scenery.describe(ticker_.viewpoint(), world.loader(), native, aiming,
                     ticker_.shows_player() ? &play : nullptr);
  }
  presenter_.draw(native, std::exchange(patching_, 0));
  menus.draw();
  hud_.show({play.owner().bar, play.owner().walker.gait, world.dimension(), has_hands});
  if (!world.settled()) whole_reach_ = std::min(whole_reach_, world.loader().whole_reach());
  if (!is_endless()) --to_start_;
}

}  // namespace game
