// Changes to a volume in the format "chunks".
#pragma once

#include "host/volume/volume.hpp"

namespace volume {

// Leaves only what is inside the area.
void crop(Volume& volume, const Box& area);

// The model moved so that the lowest corner of its solid cells is at `position`.
Volume moved(const Volume& model, const Options::Position& position);

// The chunks of the job's base world that the model touches, with its solid cells laid over them.
Volume laid_over_base(const Volume& model);

// Gives loose fences, walls and panes their arms, makes corners of loose stairs that meet, and
// turns a loose panel like the one below it.
void join_loose_blocks(Volume& volume);

}  // namespace volume
