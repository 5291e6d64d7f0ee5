// Changes to a volume in the format "chunks".
#pragma once

#include "host/volume/volume.hpp"

namespace volume {

// Leaves only what is inside the area.
void crop(Volume& volume, const Box& area);

// What a loose door has yet to learn.
enum class LooseDoors : std::uint8_t {
  kHalves,  // the upper one knows only the hinge, and the lower one all else
  kWhole,   // it takes its hinge from the doors beside it
};

// Suits each loose block to its neighbours, as the game does one that is placed. A loose lever or
// button with nothing behind it stands on the floor, if there is one.
void join_loose_blocks(Volume& volume, LooseDoors doors = LooseDoors::kHalves);

}  // namespace volume
