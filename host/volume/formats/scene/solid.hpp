// Constructive solid geometry. A cell belongs to a solid if its centre does.
#pragma once

#include <optional>
#include <vector>

#include "host/volume/volume.hpp"

namespace volume {

struct Solid {
  enum Shape : std::uint8_t { kBox, kSphere, kCylinder, kUnion, kDifference, kIntersection };

  Shape shape = kBox;
  Real3 from;  // a box's corners, or the ends of a cylinder's axis; a sphere's centre is both
  Real3 to;
  double radius = 0;
  double cos_yaw = 1, sin_yaw = 0;  // a box's turn about its middle
  std::vector<Solid> parts;
  Cell cell;

  // The cells outside this are not in it.
  Box bounds() const;
  // How many solids it is made of, with itself.
  double count() const;
  // What fills it at a point, or null. A union has its last part's there, and the others their
  // first's.
  const Cell* at(const Real3& point) const;

  // The part of its surface that is nearest to a point.
  struct Surface {
    double distance;  // negative inside it
    Real3 normal;     // outwards, 1 long or else 0
  };
  Surface surface_near(const Real3& point) const;
};

}  // namespace volume
