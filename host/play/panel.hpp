// The window's own messages. They are drawn on a copy of the display's frame, never on one that is
// saved.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "sim/model/display/frame.hpp"

namespace host {

enum class Place : std::uint8_t { kMiddle, kBottom };

// Light text on a darkened box. A line that is too long goes on in the next.
void draw_panel(sim::Frame& frame, std::span<const std::string> text, Place place);

}  // namespace host
