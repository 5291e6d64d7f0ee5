// Puts a model, in the format "chunks", into its place and perhaps into a world.
#pragma once

#include <vector>

#include "host/volume/volume.hpp"

namespace volume {

// Gives a model that has the numbers of its `own` legend those of the job's, which is a world's and
// gains what it lacks. Returns the new numbers of the world's old types: see Legend::add_types().
std::vector<Block> take_into_world(Volume& model, const Legend& own);

// The model scaled and turned as the job's options ask. The lowest corner of its solid cells goes
// to the option `at`, or else stays where it is.
Volume placed(const Volume& model);

// The chunks of the job's base world that the model touches, with its solid cells laid over them.
Volume laid_over_base(const Volume& model);

}  // namespace volume
