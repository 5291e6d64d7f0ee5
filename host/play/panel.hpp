// The window's own messages. They are drawn on a copy of the display's frame, never on one that is
// saved.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "sim/display/frame.hpp"

namespace host {

enum class Place : std::uint8_t { kMiddle, kBottom };

// Light text on a darkened box. Lines that are too long are cut.
void draw_panel(sim::Frame& frame, std::span<const std::string> lines, Place place);

}  // namespace host
