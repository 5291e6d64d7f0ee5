#include "game/frames.hpp"

#include <algorithm>

#include "engine/render/scene.hpp"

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
  const int moves = !is_endless()    ? engine::kMostRings
                    : patching_ == 0 ? 1
                                     : 0;  // one in each frame
  context_.world.follow({camera.block(), context_.settings.now().view, camera.yaw, moves,
                         context_.scenery.first_lit_ring(context_.world.loader()),
                         context_.scenery.ambient()});
  patching_ = std::max(patching_, cycles_now() - before);
  window_cycles_ = std::max(window_cycles_, patching_);
  // The blank may have passed meanwhile.
  budget_.watch_hidden_blanks();
  if (presenter_.poll() == Presenter::State::kReady && to_start_ > 0) start();
  return true;
}

// A tick that is unfinished or owed would undo it, until the blank is too near for that.
bool Frames::prepare(unsigned ticks_behind) {
  if (!is_endless() || !ticker_.shows_player()) return false;
  if (budget_.allowance() == Allowance::kNone) return false;
  const bool awaits_tick = ticker_.is_unfinished() || ticks_behind > 0;
  if (awaits_tick && has_time_for_a_tick() && has_time_to_list_after_a_tick(ticks_behind))
    return false;
  return context_.scenery.prepare(ticker_.viewpoint(), presenter_.native(), context_.play,
                                  context_.world.loader());
}

void Frames::draw(const engine::Draw& draw) {
  if (to_start_ == 0) presenter_.pause();
  to_start_ = draw.frames;
}

// Once a quick frame has been handed over, the next can afford to begin a short step late.
Frames::Allowance Frames::allowance() {
  if (!is_drawing()) return Allowance::kLong;
  const Allowance allowance = budget_.allowance();
  // Second, because the blank that has renewed the budget may have come since poll().
  if (presenter_.state() == Presenter::State::kFlipping) presenter_.poll();
  if (is_due()) return Allowance::kNone;
  const bool has_slack =
      presenter_.state() == Presenter::State::kFlipping && presenter_.was_quick();
  return allowance == Allowance::kNone && has_slack ? Allowance::kShort : allowance;
}

Frames::Allowance Frames::allowance_to_go_on() {
  using enum Presenter::State;
  const bool has_just_drawn = presenter_.state() == kDrawing && presenter_.poll() != kDrawing;
  return has_just_drawn ? Allowance::kNone : allowance();
}

bool Frames::has_time_for_a_tick() {
  const bool blank_is_near = budget_.allowance() != Allowance::kLong;
  return !is_drawing() || (!blank_is_near && presenter_.poll() != Presenter::State::kReady);
}

// A native frame has little time to wait for its list of boxes, which each tick undoes. A game that
// is behind may use that little, and one that would else lose its pace does not look at all.
bool Frames::has_time_to_list_after_a_tick(unsigned ticks_behind) {
  if (!is_endless() || ticks_behind > TickClock::kMostLateTicks / 2) return true;
  const std::uint32_t to_spare = ticks_behind == 0 ? 64'000 : 150'000;
  const std::uint32_t listing = presenter_.native() ? context_.scenery.boxes().cycles() : 0;
  // A tick may always run as a refresh begins. Only a new list can correct a time that took in a
  // debugger's halt, and only a tick calls for one.
  constexpr std::uint32_t kMostKeptClear = regs::kCpuHz / engine::kTicksPerSecond / 2;
  const std::uint32_t kept_clear = std::min(listing - std::min(listing, to_spare), kMostKeptClear);
  return budget_.allowance(kept_clear) == Allowance::kLong;
}

// A tool's changes come in bursts, which the automatic resolution cannot foresee.
engine::Resolution Frames::resolution() const {
  const engine::Resolution wanted = context_.settings.now().resolution;
  const bool is_held_down = wanted == engine::Resolution::kAuto && context_.play.tools().is_busy();
  return is_held_down ? engine::Resolution::kHalf : wanted;
}

void Frames::start() {
  auto& [world, play, scenery, settings, presenter, shelf, company] = context_;
  Menus& menus = ticker_.menus();
  const engine::Tile& tile = scenery.tile();
  const bool native = tile.is_screen() ? presenter_.choose(resolution()) : tile.native;
  const bool has_hands = !menus.is_open() && !ticker_.is_touring();
  if (const std::optional<Exhibit> exhibit = menus.exhibit()) {
    scenery.describe(*exhibit, world, native);
  } else {
    const bool aiming = settings.now().overlay == engine::Overlay::kHud && has_hands;
    scenery.describe(ticker_.viewpoint(), world, native, aiming,
                     ticker_.shows_player() ? &play : nullptr);
  }
  presenter_.draw(native, std::exchange(patching_, 0));
  list_insets(has_hands);
  hud_.show(play, has_hands);
  if (!world.settled()) whole_reach_ = std::min(whole_reach_, world.loader().whole_reach());
  if (!is_endless()) --to_start_;
}

// They show whenever the text layer does.
void Frames::list_insets(bool has_hands) {
  Insets& insets = presenter_.insets();
  Menus& menus = ticker_.menus();
  insets.begin(context_.world.catalogue().types, is_endless());
  menus.draw(insets);
  const bool shows_hud = context_.settings.now().overlay == engine::Overlay::kHud;
  if (!context_.scenery.tile().is_screen()) return insets.clear();
  if (!shows_hud && !menus.is_open()) return;
  Hud::add_bar(context_.play.owner().bar, insets);
  if (has_hands || menus.page() == Page::kTools) Hud::add_outlines(context_.play, insets);
}

}  // namespace game
