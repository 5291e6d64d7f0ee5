#include "engine/terrain/generator.hpp"

#include <algorithm>
#include <array>

#include "engine/terrain/landscape.hpp"

namespace engine {
namespace {

constexpr int kSoilDepth = 4;  // in cells, the surface included
constexpr int kRowsPerStep = 4;

// Four bits, each widened to a byte.
constexpr auto kByteMasks = [] {
  std::array<std::uint32_t, 16> masks{};
  for (unsigned bits = 0; bits < masks.size(); ++bits) {
    for (unsigned i = 0; i < 4; ++i) masks[bits] |= (bits >> i & 1) * 0xFFU << 8 * i;
  }
  return masks;
}();

unsigned bits_below(int y) { return (1U << std::clamp(y, 0, kChunkSide)) - 1; }

bool is_buried(const ChunkAddress& address, const Column& column) {
  return (address.at.y + 1) * kChunkSide <= column.lowest_ground - kSoilDepth;
}

Range heights_of(const Terrain& terrain) {
  if (terrain.mode == TerrainMode::kNone) return {};
  Range heights = Islands::kHeights;
  if (terrain.has_land()) {
    const Range ground = Landscape(terrain).bounds();
    heights = {std::min(ground.first - terrain.overhang_depth, Caves::kHeights.first),
               ground.end + kTallestTree};
  }
  return {heights.first, std::max<int>(heights.end, terrain.water_level)};
}

// A coarse step shows the side of a whole cell, so there the surface goes all the way down.
Block soil_under(Block surface, int ring) {
  if (ring > 0 || kSand.has(surface) || kStone.has(surface) || kSnow.has(surface) ||
      kDunes.has(surface)) {
    return surface;
  }
  return kEarth.first;
}

// In these, `ground` counts from the chunk's bottom, and `solid` has a bit for each cell of it.

void lay_bedrock(Chunk::Pillar& pillar, const Chunk::Pillar& bedrock, unsigned solid) {
  if (solid == bits_below(kChunkSide)) {
    pillar = bedrock;
    return;
  }
#pragma GCC unroll 4
  for (unsigned word = 0; word < 4; ++word) {
    pillar.words[word] = bedrock.words[word] & kByteMasks[solid >> 4 * word & 15];
  }
}

void lay_soil(Chunk& chunk, Chunk::Pillar& pillar, Block surface, int ground, unsigned solid,
              int ring) {
  const Chunk::Cell soil = chunk.cell_for(soil_under(surface, ring));
  const unsigned layers = solid << kSoilDepth >> ground;  // bit 0 is the deepest
#pragma GCC unroll 4
  for (int layer = 0; layer < kSoilDepth; ++layer) {
    if ((layers >> layer & 1) == 0) continue;
    pillar[ground - kSoilDepth + layer] = layer == kSoilDepth - 1 ? chunk.cell_for(surface) : soil;
  }
}

// Leaves are palest at the top of the crown and darkest deep under it.
void add_tree(Chunk& chunk, Chunk::Pillar& pillar, Spot spot, int ground, int ring) {
  int y = std::max(ground, 0);
  std::uint32_t rest = spot.crown >> (y - ground);
  if (spot.trunk == Spot::kNoTrunk) {
    for (; rest != 0 && (rest & 3) == 0; rest >>= 2) y += 2;
  }
  const std::uint32_t shallow = 15U >> ring;
  for (; rest != 0 && y < kChunkSide; rest >>= 1, ++y) {
    if ((rest & 1) != 0) {
      pillar[y] = chunk.cell_for(spot.foliage + (rest == 1 ? 1 : 0) - (rest > shallow ? 1 : 0));
    } else if (spot.trunk != Spot::kNoTrunk) {
      pillar[y] = chunk.cell_for(spot.trunk == Spot::kWhiteTrunk ? kBirchBark.first : kBark.first);
    }
  }
}

}  // namespace

Generator::Generator(const Terrain& terrain)
    : terrain_(terrain),
      heights_(heights_of(terrain)),
      caves_(terrain),
      overhangs_(terrain),
      islands_(terrain),
      strata_seed_(derive_seed(terrain.seed, 48)) {}

// Beyond the finest ring only the mouths of caves can be seen, and beyond the next not even those.
bool Generator::shows_caves(const ChunkAddress& address, const Column& column) const {
  return caves_.reach(address) &&
         (address.ring == 0 || (address.ring == 1 && !is_buried(address, column)));
}

bool Generator::crosses_edge(const ChunkAddress& address) const {
  constexpr Range kWhole{0, kChunkSide};
  return terrain_.inside(address.at.x * kChunkSide, address.ring) != kWhole ||
         terrain_.inside(address.at.z * kChunkSide, address.ring) != kWhole;
}

std::optional<Block> Generator::obvious_filling(const ChunkAddress& address,
                                                const Column& column) const {
  if (address.at.y * kChunkSide >= column.top) return kAir;
  if (is_buried(address, column) && !shows_caves(address, column) &&
      !overhangs_.reach(address, column) && !crosses_edge(address)) {
    return kPlainBedrock;
  }
  return std::nullopt;
}

void Generator::start(const ChunkAddress& address, const Column& column) {
  address_ = address;
  column_ = &column;
  filling_ = obvious_filling(address, column);
  hollowed_ = false;
  part_ = 0;
  if (terrain_.has_land()) {
    stage_ = shows_caves(address, column) ? Stage::kCaves : stage_after_caves();
  } else {
    islands_.start(address);
    stage_ = Stage::kIslands;
  }
}

bool Generator::is_open_land() const {
  return terrain_.has_land() && !filling_ && !hollowed_ && !undercut_ && !crosses_edge(address_);
}

Generator::Stage Generator::stage_after_caves() {
  undercut_ = overhangs_.reach(address_, *column_);
  if (!undercut_) return Stage::kPrepare;
  overhangs_.start(address_);
  return Stage::kOverhangs;
}

bool Generator::step() {
  if (filling_) return true;
  switch (stage_) {
    case Stage::kIslands:
      if (islands_.step()) stage_ = Stage::kPrepare;
      return false;
    case Stage::kCaves:
      caves_.start(address_);
      stage_ = Stage::kCarve;
      return false;
    case Stage::kCarve:
      caves_.carve(part_++);
      caves_.carve(part_++);
      hollowed_ = caves_.any();
      if (part_ == Caves::kOctants) stage_ = stage_after_caves();
      return false;
    case Stage::kOverhangs:
      if (overhangs_.step()) stage_ = Stage::kPrepare;
      return false;
    case Stage::kPrepare:
      prepare();
      stage_ = Stage::kFill;
      part_ = 0;
      return filling_.has_value();
    case Stage::kFill: break;
  }
  const int rows = terrain_.has_land() ? kRowsPerStep : kRowsPerStep / 2;
  for (const int end = part_ + rows; part_ < end; ++part_) fill_row(part_);
  return part_ == kChunkSide;
}

// Bedrock lies in strata, which are only worth their places in the palette where a cave shows them.
void Generator::prepare() {
  if (!terrain_.has_land()) {
    filling_ = islands_.filling();
  } else if (!hollowed_ && !undercut_ && is_buried(address_, *column_)) {
    filling_ = kPlainBedrock;
  }
  if (crosses_edge(address_)) filling_.reset();
  if (filling_) return;

  chunk_.restart();
  if (!terrain_.has_land()) return;
  for (int y = 0; y < kChunkSide; ++y) {
    const int stratum = (address_.at.y * kChunkSide + y) << address_.ring >> 1;
    const auto level = static_cast<int>(hash(strata_seed_, stratum, 0) & 255);
    bedrock_[y] = chunk_.cell_for(hollowed_ ? kBedrock.at_level(level) : kPlainBedrock);
  }
}

void Generator::fill_row(int z) {
  Range along = terrain_.inside(address_.at.x * kChunkSide, address_.ring);
  if (!terrain_.inside(address_.at.z * kChunkSide, address_.ring).has(z)) along = {};
  for (int x = 0; x < along.first; ++x) chunk_.pillar(x, z) = {};
  for (int x = along.end; x < kChunkSide; ++x) chunk_.pillar(x, z) = {};
  if (terrain_.has_land()) {
    fill_land(z, along);
  } else {
    for (int x = along.first; x < along.end; ++x) islands_.fill(chunk_, x, z);
  }
}

void Generator::fill_land(int z, Range along) {
  // Copies, because the compiler must assume that storing a cell changes any member.
  const int ring = address_.ring, bottom = address_.at.y * kChunkSide;
  const int sea = terrain_.sea(ring) - bottom;
  const bool hollowed = hollowed_, undercut = undercut_;
  const Chunk::Pillar bedrock = bedrock_;
  const Spot* const spots = &column_->spot(0, z);

  for (int x = along.first; x < along.end; ++x) {
    const Spot& spot = spots[x];
    Chunk::Pillar& pillar = chunk_.pillar(x, z);
    const int ground = spot.ground - bottom;
    const bool flooded = ground < sea;
    if (ground <= 0) {
      pillar = {};
    } else {
      unsigned solid = bits_below(ground);
      unsigned hollow = hollowed ? caves_.hollow(x, z) : 0;
      if (undercut && spot.cliff != 0) hollow |= overhangs_.hollow(x, z, ground, spot.cliff);
      if (hollow != 0) {
        // A hollow keeps a roof where it would drain a lake or uproot a tree.
        const bool roofed = spot.crown != 0 || ground < sea + 3;
        solid &= ~(roofed ? hollow & bits_below(ground - kSoilDepth) : hollow);
      }
      lay_bedrock(pillar, bedrock, solid);
      if (ground - kSoilDepth < kChunkSide) {
        lay_soil(chunk_, pillar, flooded ? kSand.first : spot.surface, ground, solid, ring);
      }
      if (spot.flower != Spot::kNoFlower && ground < kChunkSide && pillar[ground - 1] != 0) {
        chunk_.plant_flower({x, ground, z},
                            spot.flower == Spot::kPoppy ? kPoppies.first : kButtercups.first);
      }
    }
    if (ground >= kChunkSide) continue;
    if (spot.crown != 0 && ground > -32) add_tree(chunk_, pillar, spot, ground, ring);
    if (flooded && sea > 0) {
      const Chunk::Cell water =
          chunk_.cell_for(kWater.has(spot.surface) ? spot.surface : kWater.at_level(255));
      for (int y = std::max(ground, 0); y < std::min(sea, kChunkSide); ++y) pillar[y] = water;
    }
  }
}

}  // namespace engine
