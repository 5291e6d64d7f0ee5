// The game: one loop that shares the CPU between the host, the clock, the frames and the world.
#pragma once

#include <cstdint>
#include <optional>

#include "engine/play/play.hpp"
#include "engine/play/tour.hpp"
#include "engine/protocol/link.hpp"
#include "game/aim.hpp"
#include "game/budget.hpp"
#include "game/buttons.hpp"
#include "game/hud.hpp"
#include "game/menu/menus.hpp"
#include "game/presenter.hpp"
#include "game/scenery.hpp"
#include "game/settings_keeper.hpp"
#include "game/status_line.hpp"

namespace game {

// It is too large for the stack.
class Game final : public engine::Waiter {
 public:
  // The world is open.
  Game(Presenter& presenter, Scenery& scenery, engine::World& world);
  [[noreturn]] void run();
  // Saves and waits. Returns whether every edit is in the flash.
  bool save_now();

 private:
  void handle_first_messages();
  void handle_messages();
  // Each returns false if it has more to do. It is then called again with what it has left of the
  // message, and later messages wait their turn.
  bool handle(const engine::Status&) { return true; }  // these four are its own, if the line echoes
  bool handle(const engine::PlayStatus&) { return true; }
  bool handle(const engine::EditCount&) { return true; }
  bool handle(const engine::CellReport&) { return true; }
  bool handle(const engine::AskCell& question);
  bool handle(const engine::Announce& announce);
  bool handle(const engine::Settings& settings);
  bool handle(const engine::Teleport& teleport);
  bool handle(const engine::Input& input);
  bool handle(engine::Step& step);
  bool handle(const engine::Draw& draw);
  bool handle(const engine::Edit& edit);
  bool handle(const engine::Save&);
  void show_overlay();
  engine::Play& play();

  bool picture_goes_first();
  void keep_time();
  void run_timers();
  void tick(engine::Controls controls, std::uint32_t buttons);
  bool fly_tour(bool has_input);
  void end_tour();
  void turn(engine::Angle rightwards, engine::Angle upwards);
  void save();

  // All that goes on while a tick waits. Returns whether there is more to do at once.
  bool work_in_background();
  void wait() override;
  engine::Camera viewpoint();
  void start_frame();
  bool drawing() const;
  void rest(bool briefly);
  void watch_for_news(bool between_frames);
  const Line* aim_caption();
  void report();

  Presenter& presenter_;
  Scenery& scenery_;
  engine::World& world_;
  StatusLine status_line_;
  CellCaption aim_caption_{world_};
  Hud hud_;
  Budget budget_;

  std::optional<engine::link::Packet> unfinished_;
  bool awaiting_save_ = false;
  SettingsKeeper settings_{world_, scenery_};
  std::uint8_t frames_to_start_ = engine::Draw::kForever;

  engine::Controls host_controls_ = 0;
  bool controls_unseen_ = false;  // no tick has had them yet
  bool scripted_ = false;         // ticks come from the host, and not from the clock
  Buttons buttons_;
  engine::Keypad keypad_;

  std::uint32_t cycles_per_tick_;
  std::uint64_t next_tick_ = 0;
  unsigned clock_ticks_ = 0;
  unsigned frames_a_second_ago_ = 0;
  unsigned ticks_since_save_ = 0;
  std::uint32_t edits_at_save_ = 0;

  engine::Status status_;
  engine::PlayStatus play_status_;
  bool report_due_ = true;

  bool placed_ = false;                      // not until the player is first needed in a new world
  std::optional<engine::Camera> untouched_;  // where they began, until they move or edit
  // A board with too few buttons to play with flies a tour, until the first input.
  bool may_tour_;
  std::optional<engine::Tour> tour_;
  Menus menus_;
  engine::Play play_;
};

}  // namespace game
