// A scene's plan: blocks drawn as letters, seen from above. docs/reference/scenes.md.
#pragma once

#include <functional>

#include "host/volume/formats/scene/looks.hpp"

namespace volume {

// Calls `put` for each letter of the `layers` but the dots, with its place from the first one, and
// the member of the `key` that it stands for.
void read_plan(const host::Setting& layers, const host::Setting& key,
               const std::function<void(Int3, std::size_t)>& put);

}  // namespace volume
