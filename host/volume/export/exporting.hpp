// What the writers for other programs share. `format` is an extension, such as ".glb".
#pragma once

#include <string_view>

#include "host/volume/export/surface.hpp"

namespace volume {

// The tight box round the cells. Refuses one that is empty, or longer than limit::kExportedSide.
Box bounds_to_export(const Volume& volume);

// Warns of what only a world holds: other dimensions, attributes, and machines that work.
void report_world_losses(const Volume& volume, std::string_view format);
// Those too, and what no mesh holds.
void report_mesh_losses(const Volume& volume, std::string_view format,
                        std::span<const Paint> paints = {});

}  // namespace volume
