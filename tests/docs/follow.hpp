// Doing what a page says.
#pragma once

#include <string>

#include "tests/docs/page.hpp"

namespace docs {

enum class Pace : bool { kQuick, kWithSlowBlocks };

// Takes its blocks in order, in a terminal of its own, and then compares its pictures with those
// that the commands made. Gives the first thing that is not as the page says, or "".
std::string follow(const Page& page, Pace pace);

}  // namespace docs
