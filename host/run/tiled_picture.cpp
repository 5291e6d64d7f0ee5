#include "host/run/tiled_picture.hpp"

#include <algorithm>

#include "engine/render/viewport.hpp"
#include "gen/regs.hpp"

namespace host {
namespace {

using engine::Tile;
using engine::Viewport;

// In a picture with a shorter span, the rays at a frame's corners would be too far aside.
int least_span(const Viewport& frame) { return frame.width() * 3 / 4; }

// Where the frames begin along one side. They keep as near to the picture as the dither allows, so
// the last overlaps the one before, and a single one is centred.
std::vector<int> tile_starts(int side, int frame) {
  constexpr int kAligned = -Tile::kDitherPeriod;
  if (side <= frame) return {((side - frame) / 2 + Tile::kDitherPeriod - 1) & kAligned};
  std::vector<int> starts;
  for (int start = 0; start + frame < side; start += frame) starts.push_back(start);
  starts.push_back((side - frame + Tile::kDitherPeriod - 1) & kAligned);
  return starts;
}

// The one that the display was last given.
std::vector<std::uint16_t> read_frame_buffer(sim::Machine& machine, const Viewport& frame) {
  std::vector<std::uint16_t> pixels(static_cast<std::size_t>(frame.width()) * frame.height());
  machine.halt();
  const std::uint32_t address =
      machine.read_bus(regs::display::kPicture, 4) & regs::display::kPictureLine.mask;
  machine.read_ram(address - regs::ram::kBase,
                   {reinterpret_cast<std::uint8_t*>(pixels.data()), 2 * pixels.size()});
  machine.resume();
  return pixels;
}

void draw_tile(Session& session, const Viewport& frame, int left, int top, TiledPicture& picture) {
  const auto [width, height] = picture.size;
  session.send(Tile{static_cast<std::uint16_t>(width), static_cast<std::uint16_t>(height),
                    static_cast<std::int16_t>(left), static_cast<std::int16_t>(top),
                    frame.native()});
  session.synchronize();
  session.draw_frame();
  const std::vector<std::uint16_t> drawn = read_frame_buffer(session.machine(), frame);
  for (int y = std::max(top, 0); y < std::min(top + frame.height(), height); ++y) {
    for (int x = std::max(left, 0); x < std::min(left + frame.width(), width); ++x) {
      picture.pixels[y * width + x] = sim::from_rgb565(drawn[(y - top) * frame.width() + x - left]);
    }
  }
  ++picture.tiles;
  picture.hits += session.status().last_frame.hits;
  picture.cycles += session.status().last_frame.cycles;
}

// Each square of `factor` pixels a side becomes its mean.
void shrink(TiledPicture& picture, int factor) {
  const PictureSize small{picture.size.width / factor, picture.size.height / factor};
  const unsigned count = factor * factor;
  std::vector<sim::Frame::Pixel> means(static_cast<std::size_t>(small.width) * small.height);
  for (const unsigned shift : {0, 8, 16}) {
    std::vector<unsigned> sums(means.size(), count / 2);
    for (int y = 0; y < picture.size.height; ++y) {
      for (int x = 0; x < picture.size.width; ++x) {
        sums[y / factor * small.width + x / factor] +=
            picture.pixels[y * picture.size.width + x] >> shift & 255;
      }
    }
    for (std::size_t i = 0; i < means.size(); ++i) means[i] |= sums[i] / count << shift;
  }
  picture.size = small;
  picture.pixels = std::move(means);
}

}  // namespace

TiledPicture draw_in_tiles(Session& session, PictureSize size) {
  const int span = std::max(size.width, size.height);
  const Viewport frame(session.settings().resolution != engine::Resolution::kHalf &&
                       span >= least_span(Viewport(true)));
  const int factor = (least_span(frame) + span - 1) / span;
  TiledPicture picture{.size = {size.width * factor, size.height * factor}, .pixels = {}};
  picture.pixels.resize(static_cast<std::size_t>(picture.size.width) * picture.size.height);
  for (const int top : tile_starts(picture.size.height, frame.height())) {
    for (const int left : tile_starts(picture.size.width, frame.width())) {
      draw_tile(session, frame, left, top, picture);
    }
  }
  if (factor > 1) shrink(picture, factor);

  session.send(Tile{});
  session.synchronize();
  return picture;
}

}  // namespace host
