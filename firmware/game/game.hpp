// The game: one loop that shares the CPU between the host, the clock, the frames and the world.
#pragma once

#include <cstdint>
#include <optional>

#include "engine/link.hpp"
#include "engine/world.hpp"
#include "game/budget.hpp"
#include "game/hands.hpp"
#include "game/presenter.hpp"
#include "game/scenery.hpp"
#include "game/status_line.hpp"

namespace game {

class Game {
 public:
  // The world is open.
  Game(Presenter& presenter, Scenery& scenery, engine::World& world);
  [[noreturn]] void run();
  // Saves and waits. Returns whether every edit is in the flash.
  bool save_now();

 private:
  void hear_first_messages();
  void hear_messages();
  // Each returns false if it must wait for the world. It is then called again with what it has left
  // of the message, and later messages wait their turn.
  bool obey(const engine::Status&) { return true; }  // the game's own, if the line echoes
  bool obey(const engine::Settings& settings);
  bool obey(const engine::Teleport& teleport);
  bool obey(const engine::Input& input);
  bool obey(engine::Replay& replay);
  bool obey(const engine::Draw& draw);
  bool obey(const engine::Edit& edit);
  bool obey(const engine::Save&);
  engine::Camera& camera();

  void keep_time();
  void tick();
  void save();
  void start_frame();
  bool drawing() const;
  void rest(bool briefly);
  void watch_for_news(bool between_frames);
  void report();

  Presenter& presenter_;
  Scenery& scenery_;
  engine::World& world_;
  StatusLine status_line_;
  Budget budget_;

  std::optional<engine::link::Packet> unfinished_;
  bool awaiting_save_ = false;
  engine::Settings settings_;
  std::optional<engine::Camera> camera_;     // none until it is first needed in a new world
  std::optional<engine::Camera> untouched_;  // where it began, until the player moves or edits
  engine::Controls host_controls_ = 0;
  Hands hands_;
  Hands replayed_hands_;  // apart, so that the clock's ticks cannot change what a script does
  std::uint8_t frames_to_start_ = engine::Draw::kForever;

  std::uint32_t cycles_per_tick_;
  std::uint64_t next_tick_ = 0;
  unsigned ticks_ = 0;
  unsigned frames_a_second_ago_ = 0;
  unsigned ticks_since_save_ = 0;
  std::uint16_t edits_at_save_ = 0;

  engine::Status status_;
  bool report_due_ = true;
};

}  // namespace game
