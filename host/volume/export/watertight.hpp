// A volume's surface as a printer needs it: triangles that close, with exactly two at each edge and
// a single fan of them round each corner.
#pragma once

#include <functional>

#include "host/volume/export/surface.hpp"

namespace volume {

// A bridge reaches this far from the edge or the corner that it covers.
inline constexpr int kBridgeSteps = 2;

// Where matter, or air, meets itself only along an edge or at a corner, the surface touches itself.
// This fills each such place with a thin bridge, and returns how many corners have one. `faces` are
// the outer_faces() of the other two.
std::size_t bridge_pinches(Faces& faces, const Volume& volume, const Box& bounds);

// Cuts the faces up so that no corner lies in the middle of an edge.
using TriangleSink = std::function<void(const std::array<Steps, 3>& corners, const Steps& normal)>;
void triangulate(const Faces& faces, const TriangleSink& sink);

}  // namespace volume
