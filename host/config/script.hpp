// Recorded input. A line is a count of 60 Hz ticks, then the controls and buttons held and what
// happens as they begin; `#` starts a comment. docs/reference/controls.md lists the words.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/protocol/messages.hpp"
#include "host/support/files.hpp"

namespace host {

struct ScriptStep {
  engine::Controls controls = 0;
  std::uint16_t ticks = 0;
  std::uint32_t buttons = 0;  // the board's

  // These happen once, before the first tick.
  engine::Angle turn_right = 0;
  engine::Angle turn_up = 0;
  std::optional<engine::Resolution> resolution = std::nullopt;
  std::optional<engine::Overlay> overlay = std::nullopt;
  std::optional<std::uint16_t> minute = std::nullopt;  // of the day
  std::optional<engine::Lamp> lamp = std::nullopt;
  std::optional<engine::Int3> mark = std::nullopt;
  std::optional<std::string> drop = std::nullopt;  // the path of a model's file

  // Without those.
  ScriptStep held() const { return {controls, ticks, buttons}; }
  friend bool operator==(const ScriptStep&, const ScriptStep&) = default;
};

using Script = std::vector<ScriptStep>;

// Both throw std::runtime_error("NAME:LINE: the cause"). With no file the script is empty.
// `take_comment` gets each from its `#` on, and may throw std::invalid_argument.
Script parse_script(std::string_view text, std::string_view name,
                    const std::function<void(std::string_view)>& take_comment = {});
Script read_script(const OptionalPath& file);

// Reading it back gives exactly the same steps.
std::string format_script(const Script& script);

// The game's state hash, as `--json` gives it: eight hexadecimal digits.
std::string format_hash(std::uint32_t hash);

// Lengthens the last step instead, if `step` only goes on with it.
void append(Script& script, const ScriptStep& step);

}  // namespace host
