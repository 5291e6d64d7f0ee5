// From triangles to cells of the format "painted".
#pragma once

#include "host/volume/formats/mesh/mesh.hpp"
#include "host/volume/volume.hpp"

namespace volume::mesh {

// What must be known of a mesh before its first cell is made.
struct Extent {
  explicit Extent(const Mesh& mesh);

  Real3 low, high;
  std::uint64_t triangles = 0;
  double area = 0;    // of all the triangles
  double length = 0;  // of one edge of each, the longest
};

// A cell is solid if a part of a triangle that can be seen meets or touches it. Returns whether
// there is any such cell.
bool voxelise(const Mesh& mesh, const Extent& extent, bool heed_alpha, Volume& volume);

// Gives each cell that the outside cannot reach the look of the wall before it along x.
void fill_inside(Volume& volume, int albedo);

}  // namespace volume::mesh
