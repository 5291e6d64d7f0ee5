// A picture of any size from the game's raycaster, which draws it a frame at a time.
#pragma once

#include <cstdint>
#include <vector>

#include "host/run/session.hpp"

namespace host {

struct PictureSize {
  int width = 0;
  int height = 0;
};

struct TiledPicture {
  PictureSize size;
  std::vector<sim::Frame::Pixel> pixels;  // row after row from the top left
  // The frames that it took, and their sums. A pixel that two of them have counts twice.
  unsigned tiles = 0;
  std::uint64_t hits = 0;
  std::uint64_t cycles = 0;
};

// After Session::settle(). Each side is 1 to engine::Tile::kLongestSide. The pixels come from the
// frame buffer, so the text layer is not in them. The game's next frame is the screen's again.
TiledPicture draw_in_tiles(Session& session, PictureSize size);

}  // namespace host
