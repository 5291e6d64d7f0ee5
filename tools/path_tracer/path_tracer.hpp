// A plain path tracer in floating point, to judge bounced light by. It shares no code with the
// firmware or the raycaster. Every cube is matte, and only those that glow give light.
#pragma once

#include <array>
#include <random>
#include <string>
#include <vector>

#include "host/volume/volume.hpp"

namespace path_tracer {

using Vector = std::array<double, 3>;

class Scene {
 public:
  // From any file that `voxbeam render` takes.
  explicit Scene(const std::string& path);

  // What an eye sees that looks along -z, through a square of the screen that is `side` pixels
  // wide: red, green and blue from 0 to 255. As on the screen, they go by the root of the energy.
  Vector colour_of(const Vector& eye, int left, int top, int side, int paths) const;

 private:
  struct Surface {
    Vector reflectance{}, radiance{};
    bool glows = false;
  };
  struct Face {
    Vector middle;
    int axis, sign;  // of its normal
    const Surface* surface;
  };
  struct Hit {
    Vector point;  // just before the face
    int axis = 0, sign = 0;
    double distance = 0;
    const Surface* surface = nullptr;  // none if it met nothing
  };
  using Cell = std::array<int, 3>;

  bool holds(const Cell& cell) const;
  std::size_t index_of(const Cell& cell) const;
  void find_lamps();
  Hit cast(Vector from, const Vector& direction) const;
  Vector lamplight_at(const Hit& hit, std::mt19937& random) const;
  Vector follow(const Vector& eye, Vector direction, std::mt19937& random) const;

  Vector corner_{};
  Cell size_{};
  std::vector<std::uint16_t> cells_;  // places in `surfaces_`; air is 0
  std::vector<bool> is_near_a_cube_;  // by the first cell of each 8 x 8 x 8
  std::vector<Surface> surfaces_{1};
  std::vector<Face> lamps_;
};

}  // namespace path_tracer
