#include "engine/generator.hpp"

#include <algorithm>
#include <array>

#include "engine/landscape.hpp"

namespace engine {
namespace {

constexpr int kSoilDepth = 4;  // in cells, the surface included
constexpr int kRowsPerStep = 4;
constexpr Block kPlainBedrock = kBedrock.shade(1);

// Four bits, each widened to a byte.
constexpr auto kByteMasks = [] {
  std::array<std::uint32_t, 16> masks{};
  for (unsigned bits = 0; bits < masks.size(); ++bits) {
    for (unsigned i = 0; i < 4; ++i) masks[bits] |= (bits >> i & 1) * 0xFFU << 8 * i;
  }
  return masks;
}();

int within_chunk(int y) { return std::clamp(y, 0, kChunkSide); }
unsigned bits_below(int y) { return (1U << within_chunk(y)) - 1; }

bool is_buried(const ChunkAddress& address, const Column& column) {
  return (address.at.y + 1) * kChunkSide <= column.lowest_ground - kSoilDepth;
}

// Beyond the finest ring only the mouths of caves can be seen, and beyond the next not even those.
bool shows_caves(const ChunkAddress& address, const Column& column) {
  return Caves::reach(address) &&
         (address.ring == 0 || (address.ring == 1 && !is_buried(address, column)));
}

// A coarse step shows the side of a whole cell, so there the surface goes all the way down.
Block soil_under(Block surface, int ring) {
  if (ring > 0 || kSand.has(surface) || kStone.has(surface) || kSnow.has(surface)) return surface;
  return kEarth.first;
}

}  // namespace

Generator::Generator(std::uint32_t seed) : caves_(seed), strata_seed_(derive_seed(seed, 48)) {}

std::optional<Block> Generator::obvious_filling(const ChunkAddress& address, const Column& column) {
  if (address.at.y * kChunkSide >= column.top) return kAir;
  if (is_buried(address, column) && !shows_caves(address, column)) return kPlainBedrock;
  return std::nullopt;
}

void Generator::start(const ChunkAddress& address, const Column& column) {
  address_ = address;
  column_ = &column;
  filling_ = obvious_filling(address, column);
  hollowed_ = false;
  stage_ = shows_caves(address, column) ? Stage::kSample : Stage::kPrepare;
  part_ = 0;
}

bool Generator::step() {
  if (filling_) return true;
  switch (stage_) {
    case Stage::kSample:
      caves_.start(address_);
      stage_ = Stage::kCarve;
      return false;
    case Stage::kCarve:
      caves_.carve(part_++);
      caves_.carve(part_++);
      hollowed_ = caves_.any();
      if (part_ == Caves::kOctants) stage_ = Stage::kPrepare;
      return false;
    case Stage::kPrepare:
      prepare();
      stage_ = Stage::kFill;
      part_ = 0;
      return filling_.has_value();
    case Stage::kFill: break;
  }
  for (const int end = part_ + kRowsPerStep; part_ < end; ++part_) {
    for (int x = 0; x < kChunkSide; ++x) fill_pillar(x, part_);
  }
  return part_ == kChunkSide;
}

// Bedrock lies in strata, which are only worth their places in the palette where a cave shows them.
void Generator::prepare() {
  if (!hollowed_ && is_buried(address_, *column_)) {
    filling_ = kPlainBedrock;
    return;
  }
  chunk_.restart();
  for (int y = 0; y < kChunkSide; ++y) {
    const int stratum = (address_.at.y * kChunkSide + y) << address_.ring >> 1;
    const auto level = static_cast<int>(hash(strata_seed_, stratum, 0) & 255);
    bedrock_[y] = chunk_.cell_for(hollowed_ ? kBedrock.at_level(level) : kPlainBedrock);
  }
}

void Generator::fill_pillar(int x, int z) {
  const Spot spot = column_->spot(x, z);
  const int ring = address_.ring, bottom = address_.at.y * kChunkSide;
  const int ground = spot.ground - bottom, sea = (kSeaLevel >> ring) - bottom;

  unsigned solid = bits_below(ground);
  if (hollowed_) {
    // A cave keeps a roof where it would drain a lake or uproot a tree.
    const bool roofed = spot.crown != 0 || ground < sea + 3;
    solid &= ~(caves_.hollow(x, z) & bits_below(roofed ? ground - kSoilDepth : ground));
  }
  Chunk::Pillar& pillar = chunk_.pillar(x, z);
#pragma GCC unroll 4
  for (unsigned word = 0; word < 4; ++word) {
    pillar.words[word] = bedrock_.words[word] & kByteMasks[solid >> 4 * word & 15];
  }

  const bool flooded = ground < sea;
  if (ground > 0 && ground - kSoilDepth < kChunkSide) {
    const Block surface = flooded ? kSand.first : spot.surface;
    const Chunk::Cell soil = chunk_.cell_for(soil_under(surface, ring));
    for (int y = within_chunk(ground - kSoilDepth); y < within_chunk(ground); ++y) {
      if ((solid >> y & 1) != 0) pillar[y] = y == ground - 1 ? chunk_.cell_for(surface) : soil;
    }
  }
  if (spot.crown != 0 && ground > -32 && ground < kChunkSide) add_tree(pillar, spot, ground);
  if (flooded && sea > 0 && ground < kChunkSide) {
    const Chunk::Cell water = chunk_.cell_for(spot.surface);
    for (int y = within_chunk(ground); y < within_chunk(sea); ++y) pillar[y] = water;
  }
}

// Leaves are palest at the top of the crown and darkest deep under it.
void Generator::add_tree(Chunk::Pillar& pillar, const Spot& spot, int ground) {
  const Block bark = spot.trunk == Spot::kWhiteTrunk ? kBirchBark.first : kBark.first;
  const std::uint32_t shallow = 15U >> address_.ring;
  int y = std::max(ground, 0);
  for (std::uint32_t rest = spot.crown >> (y - ground); rest != 0 && y < kChunkSide;
       rest >>= 1, ++y) {
    if ((rest & 1) != 0) {
      pillar[y] = chunk_.cell_for(spot.foliage + (rest == 1 ? 1 : 0) - (rest > shallow ? 1 : 0));
    } else if (spot.trunk != Spot::kNoTrunk) {
      pillar[y] = chunk_.cell_for(bark);
    }
  }
}

}  // namespace engine
