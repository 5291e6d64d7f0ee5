// Changes to a volume in the format "chunks".
#pragma once

#include "host/volume/volume.hpp"

namespace volume {

// Leaves only what is inside the area.
void crop(Volume& volume, const Box& area);

// Gives loose fences, walls and panes their arms, makes corners of loose stairs that meet, and
// makes the halves of a loose door agree: its upper half has the turn 2 for a right hinge, or 0.
void join_loose_blocks(Volume& volume);

}  // namespace volume
