// A character from a MagicaVoxel file, whose objects' names say which part each is.
#pragma once

#include <filesystem>

#include "engine/content/figure.hpp"

namespace volume::vox {

// Its longest side is so many metres. Throws std::runtime_error("PATH: the cause").
engine::Figure read_figure(const std::filesystem::path& path, double metres);

}  // namespace volume::vox
