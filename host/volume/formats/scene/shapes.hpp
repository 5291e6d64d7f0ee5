// More designs for looks. Unlike the built-in ones, each joins a world's own when it is first used.
#pragma once

#include <string_view>

#include "host/volume/legend.hpp"

namespace volume {

// Its front is towards +z.
struct Shape {
  std::string_view name;
  Design design;
};

// Null if there is none.
const Shape* shape_named(std::string_view name);

// Tipped over so that its front faces up, or down. Tipping down takes its top to the front.
Design tipped(const Design& design, bool up);
// A cube with a patch of another block on its front and its back.
Design with_ends(Block end);

}  // namespace volume
