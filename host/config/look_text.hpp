// The parts of an engine::Look as people write them. Each parser throws std::invalid_argument with
// the cause.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "engine/protocol/messages.hpp"

namespace host {

// "HH:MM", to and from minutes since midnight.
std::uint16_t parse_time(std::string_view text);
std::string format_time(std::uint16_t minute);

// "X,Y,Z", in whole blocks.
engine::Int3 parse_block(std::string_view text);

// "none", "eye" or "X,Y,Z"; the last two may end in ",REACH".
void parse_lamp(std::string_view text, engine::Look& look);

// Switches off the effects in a list such as "water,dither", or "all".
void leave_out(std::string_view names, engine::Look& look);

// Such as "400x240".
std::string_view format_rays(engine::Resolution resolution);
// Half for native, and native for the others.
engine::Resolution toggled(engine::Resolution resolution);

}  // namespace host
