// The instruction trace as text.
#pragma once

#include <cstdint>
#include <string>

#include "sim/instruments/functions.hpp"
#include "sim/retired.hpp"

namespace sim {

// The cycle, pc, word, instruction, effect and function, in columns, and a newline.
std::string trace_line(std::uint64_t cycle, const Retired& record, const Functions& functions);

}  // namespace sim
