// The cells that the middle of the picture looks through, in order and with none left out.
#pragma once

#include <array>
#include <cstdint>

#include "engine/base/camera.hpp"

namespace engine {

class Sight {
 public:
  // It begins in the eye's own cell, and ends `reach` blocks away.
  Sight(const Camera& camera, int reach);

  Int3 cell() const { return {axes_[0].cell, axes_[1].cell, axes_[2].cell}; }
  // Moves through one face, or returns false if that is out of reach.
  bool advance();

 private:
  struct Axis {
    int cell;
    int step;            // 1 or -1
    std::int64_t speed;  // the size of the direction's component, in 2^-30
    std::int64_t gap;    // from the eye to the next face, in 1 / kOneBlock
  };

  std::array<Axis, 3> axes_{};
  std::int64_t reach_;
};

}  // namespace engine
