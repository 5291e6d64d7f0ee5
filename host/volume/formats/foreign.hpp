// Files of formats that voxbeam does not read, so that a refusal can say what they are.
#pragma once

#include "host/volume/file.hpp"

namespace volume {

// Refuses a file that it knows to be one, whatever its name.
void refuse_if_foreign(const File& file);

}  // namespace volume
