#include "game/ticker.hpp"

#include <algorithm>
#include <utility>

#include "game/devices/speaker.hpp"

namespace game {
namespace {

constexpr unsigned kTicksBeforeTour = 5 * engine::kTicksPerSecond;

}  // namespace

Ticker::Ticker(SavedPlay& play, const Context& context, const TickClock& clock)
    : play_(play),
      world_(context.world),
      company_(context.company),
      settings_(context.settings),
      clock_(clock),
      menus_(context),
      may_tour_(regs::system::kBoardFewButtons.get(mmio::read32(regs::system::kBoard)) != 0) {
  show_overlay();
}

void Ticker::begin(engine::Controls controls, std::uint32_t buttons, bool streaming,
                   engine::Play::Pace pace) {
  began_at_ = cycles_now();
  own_cycles_ = 0;
  is_counted_ = true;
  is_scripted_ = pace == engine::Play::Pace::kInStep;
  if (regs::debugger::kStateOpen.get(mmio::read32(regs::debugger::kState)) != 0)
    buttons = Buttons::kChord;
  const engine::Keys keys =
      keypad_.tick(controls | buttons_.controls(buttons, menus_.shows_form()));
  if (may_tour_ && fly_tour((controls | buttons) != 0, streaming)) return;
  if (menus_.is_open() || keys.has_pressed(Menus::kOpeners)) {
    page_before_ = menus_.page();
    menus_.begin_tick(keys);
    unfinished_ = Unfinished::kMenus;
  } else {
    const engine::Keys players{keys.held, keys.pressed | menus_.take_command(), keys.repeated};
    play_.play().begin_tick({&players, 1}, pace);
    unfinished_ = Unfinished::kPlay;
  }
  run_since(began_at_);
}

bool Ticker::finish_job() {
  if (!play_.unplaced().tools().is_busy()) return true;
  tie_loose_ends();
  return false;
}

void Ticker::tie_loose_ends() {
  began_at_ = cycles_now();
  own_cycles_ = 0;
  play_.play().begin_finishing_job();
  unfinished_ = Unfinished::kPlay;
}

bool Ticker::can_go_on() {
  return is_unfinished() &&
         (play_.unplaced().simulation().grid.paused() || !world_.is_opening_a_chunk());
}

void Ticker::go_on() { run_since(cycles_now()); }

void Ticker::run_since(std::uint32_t start) {
  const bool in_menus = unfinished_ == Unfinished::kMenus;
  bool ended = in_menus ? menus_.go_on() : play_.play().go_on();
  if (ended && in_menus) end_menu_tick();
  // The owner's menu must not stop the guests' world.
  if (ended && in_menus && company_.role() == Company::Role::kOwner) {
    play_.play().begin_tick({}, engine::Play::Pace::kPlayersFirst);
    unfinished_ = Unfinished::kPlay;
    ended = play_.play().go_on();
  }
  const std::uint32_t now = cycles_now();
  own_cycles_ += now - start;
  if (!ended) return;
  unfinished_ = Unfinished::kNone;
  if (!std::exchange(is_counted_, false)) return;
  speaker::hear_tick(play_.unplaced(), is_scripted_);
  last_cost_ = {own_cycles_, now - began_at_};
  worst_cost_ = {std::max(worst_cost_.own, last_cost_.own),
                 std::max(worst_cost_.span, last_cost_.span)};
}

void Ticker::end_menu_tick() {
  if (menus_.page() != page_before_) keypad_.ignore_held();
  // What was chosen there is no edit, and would wait long.
  if (!menus_.is_open()) play_.save(engine::Saver::Scope::kPlayersWork);
  show_overlay();
}

// Only the viewpoint moves. The player waits, since the chunks around them are soon gone.
bool Ticker::fly_tour(bool has_input, bool streaming) {
  if (has_input || company_.role() != Company::Role::kAlone) end_tour();
  if (!may_tour_ || clock_.ticks() < kTicksBeforeTour) return false;
  if (!streaming) return tour_.has_value();
  if (!tour_) tour_.emplace(play_.play().camera());
  tour_->tick(world_.terrain());
  return true;
}

void Ticker::leave_world() {
  end_tour();
  menus_.leave_world();
  show_overlay();
}

void Ticker::end_tour() {
  may_tour_ = false;
  tour_.reset();
}

void Ticker::turn(engine::Angle rightwards, engine::Angle upwards) {
  if ((rightwards | upwards) != 0) end_tour();
  menus_.is_open() ? menus_.turn(rightwards, upwards)
                   : play_.play().owner().walker.turn(rightwards, upwards);
}

void Ticker::show_overlay() const {
  const engine::Overlay overlay = settings_.now().overlay;
  const bool text = overlay != engine::Overlay::kNone || menus_.is_open();
  mmio::write32(regs::display::kControl,
                regs::display::kControlText.put(text) |
                    regs::display::kControlCpuPage.put(overlay == engine::Overlay::kCpu));
}

}  // namespace game
