// The faces of a volume that can be seen, merged into rectangles: what every mesh is made of.
#pragma once

#include <array>
#include <compare>
#include <map>
#include <string>
#include <vector>

#include "host/volume/export/cell_shapes.hpp"
#include "host/volume/export/patches.hpp"

namespace volume {

// From the lowest corner of the volume's cells. A float holds any of them exactly, in blocks too.
using Steps = std::array<int, 3>;
inline constexpr int kStepsInBlock = 256;
inline constexpr int kStepsInTexel = kStepsInBlock / kTexelsInBlock;

constexpr float in_blocks(int steps) { return static_cast<float>(steps) / kStepsInBlock; }

// The look of a face.
struct Paint {
  std::string name;  // of ASCII's letters, digits and _. No two are alike
  std::uint32_t rgb = 0;
  double opacity = 1;
  bool glows = false;
  bool is_metal = false;
  bool has_grain = false;  // in the game

  std::array<double, 3> srgb() const {
    return {(rgb >> 16 & 255) / 255.0, (rgb >> 8 & 255) / 255.0, (rgb & 255) / 255.0};
  }
};

struct Quad {
  std::array<Steps, 4> corners;  // anticlockwise, seen from outside
  Steps normal;                  // 1 long
};

// Its u runs along the axis after its normal's, and v along the one after that.
struct Plane {
  unsigned paint = 0;
  int axis = 0;  // of its normal
  int at = 0;

  Quad quad(const Patch& patch) const;
  // NOLINTNEXTLINE(modernize-use-nullptr): older linters see the 0 that it compares with
  friend auto operator<=>(const Plane&, const Plane&) = default;
};

class Faces {
 public:
  // Refuses more than limit::kFaces.
  void add(const Plane& plane, const Patch& patch);
  void merge();

  std::size_t size() const { return size_; }
  const std::map<Plane, std::vector<Patch>>& planes() const { return planes_; }
  // Sorted, and each once.
  std::vector<Steps> corners() const;
  // Calls `visit(paint, quad)`, in the order of the paints.
  void for_each(auto&& visit) const {
    for (const auto& [plane, patches] : planes_) {
      for (const Patch& patch : patches) visit(plane.paint, plane.quad(patch));
    }
  }

 private:
  std::map<Plane, std::vector<Patch>> planes_;
  std::size_t size_ = 0;
};

struct Surface {
  Faces faces;
  std::vector<Paint> paints;  // each is in use
};

// These take the cells of the first dimension, which lie within `bounds`. What is behind glass or
// water has its faces too.
Surface painted_surface(const Volume& volume, const Box& bounds);
// Only between air and anything else, all in paint 0.
Faces outer_faces(const Volume& volume, const Box& bounds);

}  // namespace volume
