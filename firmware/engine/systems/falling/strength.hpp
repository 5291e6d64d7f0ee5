// What each material weighs, and how much it can hold out sideways.
#pragma once

#include "engine/content/content.hpp"

namespace engine {

struct Strength {
  int weight = 0;
  int moment = 0;  // the most that one face holds: a weight times its arm in blocks
};

// The weighted mean of the type's materials.
Strength strength_of(const BlockType& type);

}  // namespace engine
