// Cameras in the units that people use: blocks and degrees.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "engine/protocol/messages.hpp"

namespace host {

// Each field is without the spaces round it. There is always one.
std::vector<std::string_view> split_at_commas(std::string_view text);

engine::Angle to_angle(double degrees);
double to_degrees(engine::Angle angle);
double to_blocks(std::int64_t position);

// Reads "X,Y,Z,YAW,PITCH", where Y may be "~N". Throws std::invalid_argument with the cause.
engine::Teleport parse_camera(std::string_view text);
// The reverse, to a hundredth of a block and of a degree.
std::string format_camera(const engine::Camera& camera);

}  // namespace host
