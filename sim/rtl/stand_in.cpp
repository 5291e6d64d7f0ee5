#include "sim/rtl/stand_in.hpp"

#include <algorithm>

#include "gen/regs.hpp"
#include "sim/model/raycast/cycle_model.hpp"
#include "soc_mixed/Vsoc_mixed__Dpi.h"

namespace sim::rtl {
namespace {

using raycast::Picture;

constexpr std::uint32_t kBeatsPerLine = 4, kPixelsPerLine = 8;
constexpr std::uint32_t kLinesPerRow = Picture::kTileWidth / kPixelsPerLine;
constexpr std::uint32_t kLinesPerTile = kLinesPerRow * Picture::kTileHeight;
// As in tile_writer and line_fetcher.
constexpr std::uint32_t kOpenTiles = 8, kFetchesUnderWay = 16;

}  // namespace

void StandIn::draw() {
  const Picture& picture = frame_.picture =
      raycast::draw_picture(registers_, sdram_.bytes(), {}, {.beams = board_.has_beams()});
  double cycles = 0;
  std::uint32_t passes = 0, fills = 0;
  for (const raycast::FrameCounts& tile : picture.tiles) {
    cycles += raycast::tile_cycles(tile, board_);
    passes += tile.passes;
    fills += tile.scattered;  // the model has no caches, and this is the nearest that it counts
    frame_.milestones.push_back({static_cast<std::uint32_t>(cycles), passes, fills});
  }
}

// The first line's answer shows that whatever the CPU stored before the start is in the chip.
std::optional<StandIn::Requests> StandIn::clock(const Answers& answers) {
  Counters& counters = frame_.counters;
  ++counters.cycles;
  counters.fills += answers.fetch_taken ? 1 : 0;
  frame_.beats_fetched += answers.fetched_beat ? 1 : 0;
  frame_.lines_stored += answers.store_taken ? 1 : 0;
  frame_.beats_stored += answers.stored_beat ? 1 : 0;

  Requests requests;
  if (counters.fills == 0) requests.fetch_line = line_to_fetch();
  if (frame_.beats_fetched == 0) return requests;
  if (frame_.milestones.empty()) draw();
  work(requests);

  const Picture& picture = frame_.picture;
  if (frame_.lines_stored < kLinesPerTile * frame_.tiles_done) {
    requests.store_line = registers_[regs::raycaster::kTarget] / 16 +
                          first_pixel_of(frame_.lines_stored) / kPixelsPerLine;
  }
  if (frame_.beats_stored < picture.pixels.size() / 2) {
    const std::uint32_t pixel = first_pixel_of(frame_.beats_stored / kBeatsPerLine) +
                                2 * (frame_.beats_stored % kBeatsPerLine);
    requests.store_beat = picture.pixels[pixel] | std::uint32_t{picture.pixels[pixel + 1]} << 16;
  } else if (frame_.beats_fetched == kBeatsPerLine * counters.fills) {
    counters.passes = picture.counts.passes;
    counters.hits = picture.counts.hits;
    return std::nullopt;
  }
  return requests;
}

// A tile is not done until its lines have been asked for, and none is begun while too many wait.
void StandIn::work(Requests& requests) {
  const std::size_t tile = frame_.tiles_done;
  if (tile == frame_.milestones.size()) return;
  if (tile - frame_.beats_stored / (kBeatsPerLine * kLinesPerTile) >= kOpenTiles) return;
  const Milestone& goal = frame_.milestones[tile];
  Counters& counters = frame_.counters;
  ++frame_.worked;
  requests.passes = std::min(goal.passes - counters.passes, board_.lanes);
  counters.passes += requests.passes;
  if (counters.fills >= goal.fills) {
    frame_.tiles_done += frame_.worked >= goal.cycles ? 1 : 0;
  } else if (counters.fills - frame_.beats_fetched / kBeatsPerLine < kFetchesUnderWay) {
    requests.fetch_line = line_to_fetch();
  }
}

std::uint32_t StandIn::first_pixel_of(std::uint32_t stored_line) const {
  const std::uint32_t width = frame_.picture.width, tiles_across = width / Picture::kTileWidth;
  const std::uint32_t tile = stored_line / kLinesPerTile, line = stored_line % kLinesPerTile;
  const std::uint32_t y = tile / tiles_across * Picture::kTileHeight + line / kLinesPerRow;
  return y * width + tile % tiles_across * Picture::kTileWidth +
         line % kLinesPerRow * kPixelsPerLine;
}

// Scattered over the first ring's bricks, so that few share a row of the SDRAM.
std::uint32_t StandIn::line_to_fetch() const {
  constexpr std::uint32_t kGoldenRatio = 0x9E37'79B1, kLineBits = 17;
  return registers_[regs::raycaster::kBrickNodes] / 16 +
         (frame_.counters.fills * kGoldenRatio >> (32 - kLineBits));
}

}  // namespace sim::rtl

using sim::rtl::StandIn;

void stand_in_set(int offset, int value) {
  StandIn::current->registers()[regs::raycaster::kBase + offset] = value;
}

void stand_in_start() { StandIn::current->start(); }

svBit stand_in_clock(svBit fetch_taken, svBit fetched_beat, svBit store_taken, svBit stored_beat,
                     svBit* fetch_valid, int* fetch_line, svBit* store_valid, int* store_line,
                     int* store_wdata, int* passes) {
  const auto answer = StandIn::current->clock(
      {fetch_taken != 0, fetched_beat != 0, store_taken != 0, stored_beat != 0});
  const StandIn::Requests requests = answer.value_or(StandIn::Requests{});
  *fetch_valid = requests.fetch_line.has_value();
  *fetch_line = requests.fetch_line.value_or(0);
  *store_valid = requests.store_line.has_value();
  *store_line = requests.store_line.value_or(0);
  *store_wdata = requests.store_beat;
  *passes = requests.passes;
  return answer.has_value();
}

void stand_in_count(int* cycles, int* passes, int* fills, int* hits) {
  const StandIn::Counters& counters = StandIn::current->counters();
  *cycles = counters.cycles;
  *passes = counters.passes;
  *fills = counters.fills;
  *hits = counters.hits;
}
