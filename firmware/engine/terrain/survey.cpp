#include "engine/terrain/survey.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "engine/terrain/islands.hpp"

namespace engine {
namespace {

constexpr int kHalfBlock = 1 << kHeightBits >> 1;
constexpr int kGentlestCliff = 250;  // 256 is 1 in 1

// The length of a vector, to within 12%.
int length(int a, int b) {
  a = std::abs(a);
  b = std::abs(b);
  return std::max(a, b) + std::min(a, b) / 2;
}

// Each of these gives the value at the block `at`, between two points 2^`bits` blocks apart.
[[gnu::always_inline]] inline int blend(int from, int to, int at, int bits) {
  return from + ((to - from) * (at & ((1 << bits) - 1)) >> bits);
}
[[gnu::always_inline]] inline Site blend(const Site& from, const Site& to, int at, int bits) {
  return {blend(from.height, to.height, at, bits), blend(from.forest, to.forest, at, bits),
          blend(from.warmth, to.warmth, at, bits), blend(from.climate, to.climate, at, bits)};
}
[[gnu::always_inline]] inline Survey::Point blend(const Survey::Point& from,
                                                  const Survey::Point& to, int at, int bits) {
  return {blend(from.site, to.site, at, bits), blend(from.slope, to.slope, at, bits),
          blend(from.exposure, to.exposure, at, bits)};
}

// What covers the ground. Random `dice` fray the borders between materials and between shades.
Block choose_surface(const Site& site, int slope, int exposure, int sea_height,
                     std::uint32_t dice) {
  const int fray = static_cast<int>(dice & 31) - 16;
  const int above_sea = site.height - sea_height;
  if (above_sea < -kHalfBlock) return kWater.at_level(256 + above_sea / 14 + fray / 2);
  const int level = 140 + exposure * 3 / 8 + fray;
  if (above_sea < 400 + 4 * fray + site.warmth) return kSand.at_level(level);

  const int altitude = (site.height >> kHeightBits) + fray / 4 - site.warmth / 16;
  if (altitude > kSnowLine + exposure / 32 + std::max(slope - 340, 0) / 6) {
    return kSnow.at_level(level + 30);
  }
  const int steepest_grass = std::min(370, (kTreeLine + 16 - altitude) * 10);
  if (slope + 2 * fray > steepest_grass) return kStone.at_level(level - exposure / 8 - 24);

  const int climate = site.climate + fray / 4 + site.warmth / 32;
  if (climate > Site::kExtreme) return kDunes.at_level(level + 20);
  if (climate < -Site::kExtreme) return kSnow.at_level(level + 30);
  return kGrass.at_level(level + site.warmth / 8 - std::clamp(site.forest, 0, 256) / 8 + 10);
}

// One of so few shades that any far chunk fits the window's smaller form of materials.
Block plainer(Block surface) {
  const auto one_of_two = [surface](const Shades& shades) {
    const bool pale = 2 * (surface - shades.first) >= shades.count;
    return shades.at_level(pale ? 176 : 80);
  };
  if (kWater.has(surface)) return surface < kWater.shade(3) ? kWater.shade(1) : kWater.shade(4);
  if (kGrass.has(surface)) return one_of_two(kGrass);
  if (kStone.has(surface)) return one_of_two(kStone);
  if (kSnow.has(surface)) return one_of_two(kSnow);
  return kDunes.has(surface) ? kDunes.shade(2) : kSand.first;
}

}  // namespace

Survey::Survey(const Terrain& terrain, SiteCache* cache)
    : terrain_(terrain),
      landscape_(terrain),
      cache_(cache),
      woods_(terrain),
      ground_seed_(derive_seed(terrain.seed, 16)),
      tree_seed_(derive_seed(terrain.seed, 17)) {}

void Survey::start(const ChunkAddress& address, Column& column) {
  column_ = &column;
  ring_ = address.ring;
  corner_x_ = address.at.x << (kChunkBits + ring_);
  corner_z_ = address.at.z << (kChunkBits + ring_);
  // The two finest rings share a lattice, so the seam that is nearest the eye is the neatest.
  pitch_bits_ = std::max(2, ring_ + 1);
  // A tree that reaches the column must stand on its lattice.
  margin_ = woods_.reach() > 1 << pitch_bits_ ? 2 : 1;
  points_ = (kChunkSide << ring_ >> pitch_bits_) + 1 + 2 * margin_;
  stage_ = terrain_.has_land() && !is_outside() ? Stage::kSites : Stage::kNoLand;
  row_ = 0;
}

bool Survey::step() {
  const auto next_row = [this](int rows, Stage then) {
    if (++row_ < rows) return;
    row_ = 0;
    stage_ = then;
  };
  switch (stage_) {
    case Stage::kSites:
      sample_row(row_);
      next_row(points_, Stage::kSlopes);
      return false;
    case Stage::kSlopes:
      find_slopes();
      stage_ = Stage::kGround;
      return false;
    case Stage::kGround:
      for (int z = 4 * row_; z < 4 * row_ + 4; ++z) lay_ground_row(z);
      next_row(kChunkSide / 4, ring_ < kStoredRings ? Stage::kTrees : Stage::kWoods);
      return false;
    case Stage::kTrees:
      plant_row(row_ - 1);
      next_row((kChunkSide << ring_ >> kPlotBits) + 2, Stage::kBounds);
      return false;
    case Stage::kWoods:
      for (int z = 4 * row_; z < 4 * row_ + 4; ++z) cover_row(z);
      next_row(kChunkSide / 4, Stage::kBounds);
      return false;
    case Stage::kBounds: finish(); break;
    case Stage::kNoLand: bound_without_land(); break;
  }
  return true;
}

// Only the points near its edges are on other columns' lattices too.
[[gnu::section(".text.land")]] void Survey::sample_row(int row) {
  const auto is_shared = [this](int point) {
    return point <= 2 * margin_ || point >= points_ - 1 - 2 * margin_;
  };
  const int z = corner_z_ + ((row - margin_) << pitch_bits_);
  for (int i = 0; i < points_; ++i) {
    const int x = corner_x_ + ((i - margin_) << pitch_bits_);
    const bool is_cached = cache_ != nullptr && (is_shared(row) || is_shared(i));
    lattice_[row * kMostPoints + i].site =
        is_cached ? cache_->at(landscape_, x, z) : landscape_.at(x, z);
  }
}

void Survey::find_slopes() {
  for (int row = 1; row < points_ - 1; ++row) {
    for (int i = row * kMostPoints + 1; i < row * kMostPoints + points_ - 1; ++i) {
      const auto fall = [&](int stride) {
        return (lattice_[i - stride].site.height - lattice_[i + stride].site.height) >>
               (pitch_bits_ + 1);
      };
      const int eastwards = fall(1), southwards = fall(kMostPoints);
      lattice_[i].slope = length(eastwards, southwards);
      lattice_[i].exposure = eastwards * 2 / 3 + southwards;
    }
  }
}

const Survey::Point* Survey::point_before(int x, int z) const {
  return &lattice_[((z >> pitch_bits_) + margin_) * kMostPoints + (x >> pitch_bits_) + margin_];
}

void Survey::lay_ground_row(int z) {
  const int ring = ring_, bits = pitch_bits_, middle = (1 << ring) / 2;
  const int block_z = (z << ring) + middle;
  const auto on_this_row = [&](const Point* point) {
    return blend(point[0], point[kMostPoints], block_z, bits);
  };
  const Point* point = point_before(0, block_z);
  Point west{}, east = on_this_row(point);
  Spot* spot = &column_->spot(0, z);
  // A flower in a coarse ring would be far too large.
  const unsigned flowers = ring == 0 ? terrain_.flower_density : 0;
  const int sea = terrain_.sea(ring), sea_height = terrain_.water_level << kHeightBits;
  const std::uint32_t row_seed = hash(ground_seed_, 0, corner_z_ + block_z);
  const int corner_x = corner_x_;

  for (int x = middle; x < kChunkSide << ring; x += 1 << ring) {
    if ((x & ((1 << bits) - 1)) == middle) west = std::exchange(east, on_this_row(++point));
    const Point here = blend(west, east, x, bits);
    const std::uint32_t dice = hash(row_seed, corner_x + x, 0);
    const Block surface = choose_surface(here.site, here.slope, here.exposure, sea_height, dice);
    int ground = (here.site.height + (kHalfBlock << ring)) >> (kHeightBits + ring);
    // However coarse the cells, a lake keeps its outline.
    if (kWater.has(surface)) ground = std::min(ground, sea - 1);
    Spot laid{};
    laid.ground = static_cast<std::int16_t>(ground);
    laid.surface = surface;
    if (here.slope > kGentlestCliff) {
      laid.cliff = std::min((here.slope - kGentlestCliff) / 8, Spot::kSheer);
    } else if (here.site.forest < -40 && kGrass.has(surface) && blooms(flowers, dice)) {
      laid.flower = here.site.warmth > 0 ? Spot::kPoppy : Spot::kButtercup;
    }
    *spot++ = laid;
  }
}

void Survey::plant_row(int plot_z) {
  const int side = kChunkSide << ring_;
  const Range in_reach{-woods_.reach(), side + woods_.reach()};
  for (int plot_x = -1; plot_x <= side >> kPlotBits; ++plot_x) {
    const std::uint32_t dice =
        hash(tree_seed_, (corner_x_ >> kPlotBits) + plot_x, (corner_z_ >> kPlotBits) + plot_z);
    // 1 to 6 blocks into the plot, so that no two trunks touch.
    const int x = (plot_x << kPlotBits) + 1 + static_cast<int>((dice >> 26) * 6 >> 6);
    const int z = (plot_z << kPlotBits) + 1 + static_cast<int>((dice >> 20 & 63) * 6 >> 6);
    if (!in_reach.has(x) || !in_reach.has(z)) continue;
    if (const auto tree = tree_at(x, z, dice)) woods_.plant(*tree, *column_, ring_);
  }
}

// From four points alone, so that every column that the tree reaches agrees about it.
[[gnu::always_inline]] inline std::optional<Tree> Survey::tree_at(int x, int z,
                                                                  std::uint32_t dice) const {
  const Point* const north = point_before(x, z);
  const Point* const south = north + kMostPoints;
  const Site site = blend(blend(north[0].site, south[0].site, z, pitch_bits_),
                          blend(north[1].site, south[1].site, z, pitch_bits_), x, pitch_bits_);
  const int height = north->site.height;
  const int slope =
      length(north[1].site.height - height, south->site.height - height) >> pitch_bits_;
  return woods_.sprout(x, z, site, slope, dice);
}

// A far cell is as large as a whole tree, so it only takes the colour of one that would grow there.
void Survey::cover_row(int z) {
  const int middle = (1 << ring_) / 2;
  for (int x = 0; x < kChunkSide; ++x) {
    Spot& spot = column_->spot(x, z);
    spot.surface = plainer(spot.surface);
    if (!kGrass.has(spot.surface)) continue;
    const int block_x = (x << ring_) + middle, block_z = (z << ring_) + middle;
    const std::uint32_t dice = hash(tree_seed_, corner_x_ + block_x, corner_z_ + block_z);
    if (const auto tree = tree_at(block_x, block_z, dice)) spot.surface = leaves_of(tree->species);
  }
}

void Survey::finish() {
  int lowest = INT_MAX, top = terrain_.sea(ring_);
  Range cliffs{INT_MAX, INT_MIN};
  for (Spot& spot : column_->spots) {
    const int ground = spot.ground;
    lowest = std::min(lowest, ground);
    top = std::max(top, spot.flower == Spot::kNoFlower ? ground : ground + 1);
    if (spot.cliff != 0)
      cliffs = {std::min(cliffs.first, ground), std::max(cliffs.end, ground + 1)};
    if (spot.crown == 0) continue;
    while (top - ground < 32 && spot.crown >> (top - ground) != 0) ++top;
    // Grass grows darker under trees, and flowers not at all.
    if (kGrass.has(spot.surface)) spot.surface = kGrass.shade(spot.surface - kGrass.first - 2);
    spot.flower = Spot::kNoFlower;
  }
  column_->lowest_ground = lowest;
  column_->top = top;
  column_->cliffs = cliffs;
}

bool Survey::is_outside() const {
  return terrain_.inside(corner_x_ >> ring_, ring_).empty() ||
         terrain_.inside(corner_z_ >> ring_, ring_).empty();
}

void Survey::bound_without_land() {
  column_->cliffs = {};
  column_->lowest_ground = Islands::kHeights.first >> ring_;
  column_->top = is_outside() ? Column::kNothing
                              : std::max(Islands::kHeights.end >> ring_, terrain_.sea(ring_));
}

}  // namespace engine
