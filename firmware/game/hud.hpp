// The crosshair, the bar at the foot of the screen, and what the tools have to show.
#pragma once

#include <optional>
#include <string_view>

#include "engine/play/play.hpp"
#include "game/insets/insets.hpp"

namespace game {

class Hud {
 public:
  // The rows from this one down are its own.
  static constexpr unsigned kFirstRow = 52;

  // Writes nothing unless something has changed. A menu that closes must have been erased by now.
  void show(engine::Play& play, bool aiming);
  static void add_bar(const engine::Bar& bar, Insets& insets);
  static void add_outlines(engine::Play& play, Insets& insets);

 private:
  struct BarState {
    engine::Bar bar;
    engine::Gait gait;
    int dimension;
    bool aiming;

    friend bool operator==(const BarState&, const BarState&) = default;
  };
  struct ToolState {
    enum class Doing : std::uint8_t { kNothing, kMarking, kMarked, kPreviewing, kWorking };

    Doing doing = Doing::kNothing;
    engine::Int3 size = {};
    std::optional<int> percent = {};
    std::string_view notice = {};

    friend bool operator==(const ToolState&, const ToolState&) = default;
  };

  static ToolState state_of(engine::Tools& tools);
  static void print(const BarState& state);
  static void print(const ToolState& state);

  std::optional<BarState> bar_shown_;
  ToolState tools_shown_;
};

}  // namespace game
