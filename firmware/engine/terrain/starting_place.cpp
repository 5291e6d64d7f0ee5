#include "engine/terrain/starting_place.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>
#include <optional>

#include "engine/base/sight.hpp"
#include "engine/terrain/probe.hpp"
#include "engine/terrain/viewpoint.hpp"

namespace engine {
namespace {

// The block on the line through `from` that is dry, high, and has least before it in the way.
Int3 best_outlook(const Terrain& terrain, Int3 from, Heading ahead) {
  constexpr int kSamples = 48, kBehind = 8, kSamplesAhead = 12, kStride = 5;  // the last in blocks
  constexpr int kBeach = 3, kHighEnough = 12;                                 // above the sea
  const auto block_at = [&](int sample) {
    const int way = (sample - kBehind) * kStride;
    return Int3{from.x + way * ahead.x, 0, from.z + way * ahead.z};
  };
  const Landscape landscape(terrain);
  std::array<int, kSamples> heights{}, trees{};
  for (int i = 0; i < kSamples; ++i) {
    const Site site = landscape.at(block_at(i).x, block_at(i).z);
    heights[i] = (site.height >> kHeightBits) - terrain.water_level;
    trees[i] = heights[i] < kBeach ? 0 : std::clamp(site.forest, 0, 256);
  }

  Int3 best = from;
  int best_score = INT_MIN;
  for (int i = 0; i < kSamples - kSamplesAhead; ++i) {
    if (heights[i] < 1 || !terrain.covers(block_at(i).x, block_at(i).z)) continue;
    int score = 8 * std::min(heights[i], kHighEnough);
    for (int step = 1; step <= kSamplesAhead; ++step) {
      // Ground that falls away opens the view, and most of all close by.
      const int rise = std::max(heights[i + step], 0) - heights[i];
      score -= (12 * std::max(rise, -step) + trees[i + step]) / (step + 1);
    }
    if (score <= best_score) continue;
    best = block_at(i);
    best_score = score;
  }
  return best;
}

// The land round a place as a coarse ring has it, trees and all.
class Skyline {
 public:
  Skyline(const Terrain& terrain, Int3 middle)
      : sea_(terrain.sea(kRing)),
        corner_(
            ChunkAddress::holding({middle.x - kBlocks / 4, 0, middle.z - kBlocks / 4}, kRing).at) {
    Survey survey(terrain);
    Column column{};
    for (int part = 0; part < 4; ++part) {
      const int across = part % 2, along = part / 2;
      survey.start({kRing, {corner_.x + across, 0, corner_.z + along}}, column);
      while (!survey.step()) {
      }
      for (int i = 0; i < kChunkArea; ++i) {
        const Spot& spot = column.spots[i];
        cells_[along * kChunkSide + i / kChunkSide][across * kChunkSide + i % kChunkSide] = {
            spot.ground, static_cast<std::int16_t>(
                             std::max<int>(spot.ground + 32 - std::countl_zero(spot.crown), sea_))};
      }
    }
  }

  // The block in the middle of the dry, bare cell that has the lowest horizon ahead.
  std::optional<Int3> most_open(Heading ahead) const {
    std::optional<Int3> best;
    int least = INT_MAX;
    for (int z = kSight; z < kCells - kSight; ++z) {
      for (int x = kSight; x < kCells - kSight; ++x) {
        const Cell& here = cells_[z][x];
        if (here.top != here.ground || here.ground <= sea_) continue;
        if (const int blocked = obstruction(x, z, ahead); blocked < least) {
          best = {block_of(corner_.x, x), 0, block_of(corner_.z, z)};
          least = blocked;
        }
      }
    }
    return best;
  }

 private:
  static constexpr int kRing = 2, kCells = 2 * kChunkSide, kBlocks = kCells << kRing;
  static constexpr int kSight = 7;  // in cells

  struct Cell {
    std::int16_t ground;
    std::int16_t top;
  };

  static int block_of(int chunk, int cell) {
    return (chunk * kChunkSide + cell) * (1 << kRing) + (1 << kRing) / 2;
  }

  // The steepest slope from the eye up to anything, added over five lines across the picture.
  int obstruction(int x, int z, Heading ahead) const {
    constexpr int kUpright = 64, kLowEnough = -12;
    const auto inside = [](int cell) { return std::clamp(cell, 0, kCells - 1); };
    const int eye = cells_[z][x].ground + 1;
    int sum = 0;
    for (int line = -2; line <= 2; ++line) {
      int steepest = kLowEnough;
      for (int step = 1; step <= kSight; ++step) {
        const int aside = step * line / 2;
        const int top = cells_[inside(z + step * ahead.z + aside * ahead.x)]
                              [inside(x + step * ahead.x - aside * ahead.z)]
                                  .top;
        steepest = std::max(steepest, (top - eye) * kUpright / step);
      }
      sum += steepest * (3 - std::abs(line));
    }
    return sum;
  }

  int sea_;
  Int3 corner_;  // in chunks
  std::array<std::array<Cell, kCells>, kCells> cells_{};
};

// The first block of a few along the line whose top is dry ground, with no tree or cave there.
Int3 open_ground_near(const Terrain& terrain, Probe& probe, Int3 from, Heading along) {
  constexpr int kTries = 16;
  const int stride = terrain.has_land() ? 2 : 3 * kChunkSide;
  for (int tried = 0; tried < kTries; ++tried) {
    const int way = (tried % 2 == 0 ? -tried : tried + 1) / 2 * stride;
    const int x = from.x + way * along.x, z = from.z + way * along.z;
    if (!terrain.covers(x, z)) continue;
    const int surface = probe.surface(x, z);
    if (terrain.has_land() ? surface == probe.ground(x, z) : surface > terrain.water_level) {
      return {x, 0, z};
    }
  }
  return from;
}

// The compass point nearest to the camera's own that has nothing close before the eye.
Angle clear_yaw(Probe& probe, Camera camera) {
  constexpr int kClearBlocks = 24;
  const auto wanted = static_cast<std::uint32_t>(camera.yaw);
  for (const std::uint32_t eighths : {0, 1, 7, 2, 6, 3, 5, 4}) {
    camera.yaw = static_cast<Angle>(wanted + (eighths << 29));
    for (Sight sight(camera, kClearBlocks); probe.block(sight.cell()) == kAir;) {
      if (!sight.advance()) return camera.yaw;
    }
  }
  return static_cast<Angle>(wanted);
}

}  // namespace

[[gnu::cold]] Teleport starting_place(const Terrain& terrain, int eye) {
  Teleport place = overlook(terrain);
  const Heading ahead = kHeadings[static_cast<std::uint32_t>(place.camera.yaw) >> 29];
  Int3 block = place.camera.block();
  if (terrain.has_land()) {
    block = best_outlook(terrain, block, ahead);
    const std::optional<Int3> open = Skyline(terrain, block).most_open(ahead);
    if (open && terrain.covers(open->x, open->z)) block = *open;
  }
  Probe probe(terrain);
  block = open_ground_near(terrain, probe, block, {-ahead.z, ahead.x});
  const auto middle_of = [](int at) { return at * kOneBlock + kOneBlock / 2; };
  place.camera.position = {middle_of(block.x), eye, middle_of(block.z)};
  Camera standing = place.camera;
  standing.position.y += probe.surface(block.x, block.z) * kOneBlock;
  place.camera.yaw = clear_yaw(probe, standing);
  return place;
}

}  // namespace engine
