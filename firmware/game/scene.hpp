// The raycaster's settings for one frame.
#pragma once

#include "engine/render/scene.hpp"

namespace game {
using engine::describe_world;  // NOLINT(misc-unused-using-decls)
}
