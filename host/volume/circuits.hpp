// A machine acts only when it hears of a change, and an imported one has heard of none. So a new
// world begins with block updates for those that may not be at rest.
#pragma once

#include "host/volume/volume.hpp"

namespace volume {

// For each part of a stream, in the format "levels". It adds to the job's `restless_machines`.
void note_machines(const Volume& levels);
// After the last. It adds to the legend's records.
void start_machines(Job& job);

}  // namespace volume
