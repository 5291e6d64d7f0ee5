// Faces of any outline, as triangles. GLU's tessellator needs no OpenGL context.
#include <GL/glu.h>

#include <cmath>
#include <deque>
#include <vector>

#include "host/volume/formats/mesh/mesh.hpp"

namespace volume::mesh {
namespace {

constexpr std::size_t kMostCorners = 1 << 16;
// Unchecked, they could grow with the square of the corners.
constexpr std::size_t kMostCrossings = 1 << 8;

Real3 fan_area(std::span<const Corner> outline, std::size_t i) {
  const Real3& hub = outline[0].position;
  return cross(outline[i].position - hub, outline[i + 1].position - hub);
}

Real3 unit(const Real3& vector) {
  const double length = std::hypot(vector.x, vector.y, vector.z);
  return {vector.x / length, vector.y / length, vector.z / length};
}

class Tessellation {
 public:
  // GLU chooses a normal for itself if this one is zero.
  Tessellation(std::span<const Corner> outline, const Real3& normal)
      : most_added_(outline.size() + kMostCrossings) {
    const std::unique_ptr<GLUtesselator, void (*)(GLUtesselator*)> owner(gluNewTess(),
                                                                         gluDeleteTess);
    GLUtesselator* const glu = owner.get();
    if (glu == nullptr) throw std::bad_alloc();
    gluTessProperty(glu, GLU_TESS_WINDING_RULE, GLU_TESS_WINDING_NONZERO);
    // GLU looks along an axis, so a face that is not flat is first turned to face one.
    std::array<Real3, 3> axes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    if (normal != Real3{}) {
      const Real3 up = unit(normal), side = unit(cross(axes[std::abs(up.x) < 0.5 ? 0 : 1], up));
      axes = {side, cross(up, side), Real3{}};
      gluTessNormal(glu, 0, 0, 1);
    }
    gluTessCallback(glu, GLU_TESS_VERTEX_DATA, reinterpret_cast<_GLUfuncptr>(on_corner));
    gluTessCallback(glu, GLU_TESS_COMBINE_DATA, reinterpret_cast<_GLUfuncptr>(on_crossing));
    // To one who asks about edges, it gives separate triangles instead of strips and fans.
    gluTessCallback(glu, GLU_TESS_EDGE_FLAG, reinterpret_cast<_GLUfuncptr>(+[](GLboolean) {}));
    gluTessBeginPolygon(glu, this);
    gluTessBeginContour(glu);
    for (const Corner& corner : outline) {
      const Real3 offset = corner.position - outline[0].position;
      std::array at{dot(offset, axes[0]), dot(offset, axes[1]), dot(offset, axes[2])};
      gluTessVertex(glu, at.data(), const_cast<Corner*>(&corner));
    }
    gluTessEndContour(glu);
    gluTessEndPolygon(glu);
  }

  std::vector<const Corner*> corners;  // three to a triangle

 private:
  static void on_corner(const Corner* corner, Tessellation* self) {
    self->corners.push_back(corner);
  }

  static void on_crossing(const GLdouble* /*at*/, const Corner* const* ends, const GLfloat* shares,
                          const Corner** result, Tessellation* self) {
    if (self->added_.size() == self->most_added_) refuse("a face crosses itself too often");
    std::array<Corner, 4> around;
    std::array<double, 4> weights{};
    double total = 0;
    for (std::size_t i = 0; i < around.size(); ++i) {
      around[i] = *(ends[i] != nullptr ? ends[i] : ends[0]);
      total += weights[i] = shares[i];
    }
    // The shares have only 32 bits, which is too few for a face that is far from the origin.
    for (double& weight : weights) weight /= total;
    *result = &self->added_.emplace_back(total > 0 ? blend(around, weights) : around[0]);
  }

  std::size_t most_added_;
  std::deque<Corner> added_;
};

}  // namespace

Corner blend(std::span<const Corner> corners, std::span<const double> weights) {
  Corner sum{{}, {{}, 0}};
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const auto& [position, colour, coordinates] = corners[i];
    sum.position = sum.position + position * weights[i];
    sum.colour.rgb = sum.colour.rgb + colour.rgb * weights[i];
    sum.colour.alpha += colour.alpha * weights[i];
    for (std::size_t slot = 0; slot < coordinates.size(); ++slot) {
      sum.coordinates[slot].u += coordinates[slot].u * weights[i];
      sum.coordinates[slot].v += coordinates[slot].v * weights[i];
    }
  }
  return sum;
}

void split_face(std::span<const Corner> outline, Triangle model, const Take& take) {
  if (outline.size() > kMostCorners) refuse("a face has more than {} corners", kMostCorners);
  Real3 normal;
  for (std::size_t i = 1; i + 1 < outline.size(); ++i) normal = normal + fan_area(outline, i);
  // A fan serves if none of its triangles is turned over.
  bool fans = normal != Real3{} || outline.size() <= 3;
  for (std::size_t i = 1; i + 1 < outline.size(); ++i) {
    fans = fans && dot(normal, fan_area(outline, i)) >= 0;
  }
  // What is not finite is passed on as it is, to be refused.
  if (fans || !std::isfinite(dot(normal, normal))) {
    for (std::size_t i = 1; i + 1 < outline.size(); ++i) {
      model.corners = {outline[0], outline[i], outline[i + 1]};
      take(model);
    }
    return;
  }
  const Tessellation pieces(outline, normal);
  for (std::size_t i = 0; i + 2 < pieces.corners.size(); i += 3) {
    model.corners = {*pieces.corners[i], *pieces.corners[i + 1], *pieces.corners[i + 2]};
    take(model);
  }
}

void check_triangle_count(double count) {
  if (count > limit::kTriangles) refuse("it has more than {} triangles", limit::kTriangles);
}

}  // namespace volume::mesh
