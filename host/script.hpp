// Recorded input. A line is a count of 60 Hz ticks, then the controls held; `#` starts a comment.
#pragma once

#include <string_view>
#include <vector>

#include "engine/messages.hpp"

namespace host {

using Script = std::vector<engine::Replay>;

// Throws std::runtime_error("NAME:LINE: the cause").
Script parse_script(std::string_view text, std::string_view name);

}  // namespace host
