// A texture's pixels.
#pragma once

#include <cstdint>
#include <memory>

#include "host/volume/geometry.hpp"

namespace volume::mesh {

// As the picture stores it, from 0 to 1.
struct Texel {
  Real3 rgb;
  double alpha = 1;
};

class Picture {
 public:
  // Refuses what is not a picture, or is too large a one. The cause follows the picture's name.
  Picture(Bytes file, std::int64_t most_pixels);

  int width() const { return width_; }
  int height() const { return height_; }
  // Whether any pixel is less than opaque.
  bool translucent() const { return translucent_; }
  // From the top left.
  Texel at(int x, int y) const;

 private:
  int width_ = 0, height_ = 0;
  int channels_ = 0;  // grey or red, green and blue; and alpha if that makes an even number
  bool translucent_ = false;
  std::shared_ptr<const std::uint8_t> pixels_;
};

}  // namespace volume::mesh
