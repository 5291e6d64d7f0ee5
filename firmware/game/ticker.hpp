// Gives each tick's controls to whichever has them: the tour, the menus or the player.
#pragma once

#include <cstdint>
#include <optional>

#include "engine/play/tour.hpp"
#include "game/buttons.hpp"
#include "game/menu/menus.hpp"
#include "game/saved_play.hpp"
#include "game/tick_clock.hpp"

namespace game {

class Ticker {
 public:
  // In CPU clocks.
  struct Cost {
    std::uint32_t own = 0;
    std::uint32_t span = 0;  // from its beginning to its end
  };

  Ticker(SavedPlay& play, const Context& context, const TickClock& clock);

  // A tick runs until it ends, or lacks something that the world has yet to bring. Then it is
  // unfinished, and go_on() must end it before anything else here is changed. The tour moves only
  // while frames are `streaming`.
  void begin(engine::Controls controls, std::uint32_t buttons, bool streaming,
             engine::Play::Pace pace = engine::Play::Pace::kInStep);
  // Returns whether the builder's tools are idle. If not, it begins a tick that ends their job.
  bool finish_job();
  // Begins one that does that whatever they are, and lets the animals near by loose.
  void tie_loose_ends();
  bool is_unfinished() const { return unfinished_ != Unfinished::kNone; }
  bool can_go_on();
  void go_on();

  // Of the tick that ended last, and the most of any since the last call.
  const Cost& last_cost() const { return last_cost_; }
  Cost take_worst_cost() { return std::exchange(worst_cost_, {}); }

  void turn(engine::Angle rightwards, engine::Angle upwards);
  // The first is for good, and the second for a new world.
  void end_tour();
  void restart_tour() { tour_.reset(); }
  // Between ticks, before the world is replaced by anything but a menu.
  void leave_world();
  // Switches the text layer and the CPU's page as the settings and the menus need.
  void show_overlay() const;

  Menus& menus() { return menus_; }
  bool is_touring() const { return tour_.has_value(); }
  // Whether the picture is what the player sees.
  bool shows_player() const { return !tour_ && !menus_.vantage(); }
  // The tour's camera or the player's; and that, or else a menu's.
  engine::Camera camera() { return tour_ ? tour_->camera() : play_.play().camera(); }
  engine::Camera viewpoint() { return tour_ ? camera() : menus_.vantage().value_or(camera()); }

 private:
  enum class Unfinished : std::uint8_t { kNone, kMenus, kPlay };

  bool fly_tour(bool has_input, bool streaming);
  void end_menu_tick();
  void run_since(std::uint32_t start);

  SavedPlay& play_;
  const engine::World& world_;
  const Company& company_;
  const SettingsKeeper& settings_;
  const TickClock& clock_;
  Buttons buttons_;
  engine::Keypad keypad_;
  Menus menus_;
  // A board with too few buttons to play with flies a tour, until the first input.
  bool may_tour_;
  std::optional<engine::Tour> tour_;

  Unfinished unfinished_ = Unfinished::kNone;
  bool is_counted_ = false;  // it does more than finish a job
  bool is_scripted_ = false;
  Page page_before_ = Page::kClosed;
  std::uint32_t began_at_ = 0;
  std::uint32_t own_cycles_ = 0;
  Cost last_cost_;
  Cost worst_cost_;
};

}  // namespace game
