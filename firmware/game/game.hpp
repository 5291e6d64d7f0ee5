// The game: one loop that shares the CPU between the host, the clock, the frames and the loader.
#pragma once

#include <cstdint>
#include <optional>

#include "engine/loader.hpp"
#include "engine/messages.hpp"
#include "game/presenter.hpp"
#include "game/status_line.hpp"

namespace game {

class Game {
 public:
  // Gives the loader all that is left of the arena.
  Game(Presenter& presenter, engine::Arena& arena, int rings);
  [[noreturn]] void run();

 private:
  void hear_first_messages();
  void hear_messages();
  void obey(const engine::Status&) {}  // the game's own, if the line echoes
  void obey(const engine::Settings& settings);
  void obey(const engine::Teleport& teleport);
  void obey(const engine::Input& input);
  void obey(const engine::Replay& replay);
  void obey(const engine::Draw& draw);
  engine::Camera& camera();

  void keep_time();
  void tick();
  void start_frame();
  bool drawing() const;
  void report();

  Presenter& presenter_;
  engine::Loader loader_;
  StatusLine status_line_;

  engine::Settings settings_;
  std::optional<engine::Camera> camera_;  // none until it is first needed in a new world
  engine::Controls host_controls_ = 0;
  std::uint8_t frames_to_start_ = engine::Draw::kForever;

  std::uint32_t cycles_per_tick_;
  std::uint64_t next_tick_ = 0;
  unsigned ticks_ = 0;
  unsigned frames_a_second_ago_ = 0;

  engine::Status status_;
  bool report_due_ = true;
};

}  // namespace game
