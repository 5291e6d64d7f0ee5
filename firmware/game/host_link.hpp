// Does what the host's messages ask, one after another.
#pragma once

#include <optional>

#include "engine/protocol/link.hpp"
#include "game/reporter.hpp"

namespace game {

class HostLink {
 public:
  HostLink(const Context& context, SavedPlay& play, Ticker& ticker, Frames& frames,
           Reporter& reporter)
      : context_(context), play_(play), ticker_(ticker), frames_(frames), reporter_(reporter) {}

  // It does nothing while a tick is unfinished.
  void poll();
  // Whether poll() has more to do at once.
  bool is_busy() const { return unfinished_ && !awaiting_save_; }
  // Whether ticks come from the host, and not from the clock.
  bool is_scripted() const { return scripted_; }
  // For a tick of the clock.
  engine::Controls take_controls() {
    controls_unseen_ = false;
    return controls_;
  }

 private:
  // Each returns false if it has more to do. It is then called again with what it has left of the
  // message, and later messages wait their turn.
  bool handle(const engine::Announce& announce);
  bool handle(const engine::Settings& settings);
  bool handle(const engine::Teleport& teleport);
  bool handle(const engine::Input& input);
  bool handle(engine::Step& step);
  bool handle(const engine::Draw& draw);
  bool handle(const engine::Edit& edit);
  bool handle(const engine::Save&);
  bool handle(const engine::AskCell& question);
  bool handle(const engine::StartChurn& start);
  bool handle(const engine::StartEscort& start);
  bool handle(const engine::Mark& mark);
  bool handle(const engine::ModelPart& part);
  bool handle(const engine::Tile& tile);
  static bool handle(const engine::SoundEveryTick&);
  bool handle(const engine::LendWorld& lend);
  bool handle(const engine::AskCreatures&);
  bool handle(const engine::TakePart& part);

  Context context_;
  SavedPlay& play_;
  Ticker& ticker_;
  Frames& frames_;
  Reporter& reporter_;

  std::optional<engine::link::Packet> unfinished_;
  bool awaiting_save_ = false;
  engine::Controls controls_ = 0;
  bool controls_unseen_ = false;  // no tick has had them yet
  bool scripted_ = false;
  bool in_last_tick_ = false;  // of a Step
};

}  // namespace game
