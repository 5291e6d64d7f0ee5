// Decides which action each change of the world belongs to, and gives it to the history.
//
// What falls or flows goes with the newest action. So undoing that takes the world back to the
// moment when it began, but for what grows and what machines do.
#pragma once

#include "engine/play/tools/history.hpp"
#include "engine/systems/systems.hpp"

namespace engine {

class Journal final : public System {
 public:
  Journal(Systems& systems, Arena room)
      : System(systems.simulation, 14), history(room), systems_(systems) {}

  // Before the hands act. It comes to nothing unless they change a cell within a few ticks.
  void expect_action();
  // These two are for the tools. An action begins only with its first change.
  void expect_tools_action() { tool_is_expected_ = true; }
  void note(const Changed& changed) {
    if (tool_is_expected_) begin_action(!is_calm());
    history.note(changed.cell, changed.before, changed.after, dimension());
  }
  std::uint8_t dimension() const { return systems_.simulation.world.dimension(); }
  // Whether no block is falling, or about to.
  bool is_calm() const { return systems_.falling.is_ready_to_leave(); }

  void reset() override;
  void move() override;
  void hear(const Changed& changed) override;

  History history;
  bool is_deaf = false;  // while a guest acts, whose work is not the owner's to undo

 private:
  void begin_action(bool in_collapse);

  Systems& systems_;
  bool tool_is_expected_ = false;
  unsigned ticks_expecting_ = 0;
  bool expected_in_collapse_ = false;
  bool began_in_collapse_ = false;  // the newest action did
};

}  // namespace engine
