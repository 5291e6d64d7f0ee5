// Which rays a frame has: those of the screen, or of one tile of a picture of another size.
#pragma once

#include <cstdint>

#include "engine/base/camera.hpp"

namespace engine {

// From the host: the frames that follow are this part of a picture, whose longer side spans 90
// degrees. A frame may reach past the picture's edges. With a width of 0 they are the screen again.
struct Tile {
  static constexpr int kLongestSide = 4096;
  // Tiles whose corners are multiples of this have one dither across them all.
  static constexpr int kDitherPeriod = 4;

  std::uint16_t picture_width = 0;
  std::uint16_t picture_height = 0;
  std::int16_t left = 0;  // the frame's first column, in the picture
  std::int16_t top = 0;
  bool native = false;  // the frame's resolution, in place of the setting

  bool is_screen() const { return picture_width == 0; }
  friend bool operator==(const Tile&, const Tile&) = default;
  void fields(auto&& visit) { visit(picture_width, picture_height, left, top, native); }
};

class Viewport {
 public:
  // It is the screen if the raycaster cannot draw the tile, because a ray would be too far aside.
  explicit Viewport(bool native, const Tile& tile = {});

  bool native() const { return native_; }
  // Of the frame, in rays.
  int width() const { return width_; }
  int height() const { return height_; }
  const Tile& tile() const { return tile_; }
  // How many pixels span 90 degrees.
  int span() const;

  // Of the whole picture.
  Rays picture_rays(const Camera& camera) const {
    return camera.rays(tile_.picture_width, tile_.picture_height);
  }
  // Of the frame. Each is exactly the ray that the picture has there.
  Rays rays(const Camera& camera) const;
  // For the raycaster's register of that name.
  std::uint32_t sharpness() const;

 private:
  bool can_draw(const Tile& tile) const;

  bool native_;
  int width_;
  int height_;
  Tile tile_;
};

}  // namespace engine
