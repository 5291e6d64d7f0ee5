// Works a Column out from the landscape, a small step at a time.
#pragma once

#include <array>
#include <cstdint>

#include "engine/terrain/column.hpp"
#include "engine/terrain/landscape.hpp"
#include "engine/terrain/site_cache.hpp"
#include "engine/terrain/trees.hpp"

namespace engine {

// Noise is sampled on a lattice with a margin of points all round the column, for slopes
// and for the neighbours' trees, and is interpolated from there.
class Survey {
 public:
  struct Point {
    Site site;
    int slope = 0;     // 256 is 1 in 1
    int exposure = 0;  // the slope down towards the morning sun
  };

  // The cache, if there is one, must outlive it and be of this terrain.
  explicit Survey(const Terrain& terrain, SiteCache* cache = nullptr);

  // Begins on the column that holds this chunk, dropping any survey under way.
  void start(const ChunkAddress& address, Column& column);
  // Returns whether the column is complete.
  bool step();

 private:
  static constexpr int kMostPoints = kChunkSide / 2 + 5;
  enum class Stage : std::uint8_t { kSites, kSlopes, kGround, kTrees, kWoods, kBounds, kNoLand };

  void sample_row(int row);
  void find_slopes();
  void lay_ground_row(int z);
  std::optional<Tree> tree_at(int x, int z, std::uint32_t dice) const;
  void plant_row(int plot_z);
  void cover_row(int z);
  void finish();
  bool is_outside() const;
  void bound_without_land();
  const Point* point_before(int x, int z) const;

  Terrain terrain_;
  Landscape landscape_;
  SiteCache* cache_;
  Woods woods_;
  std::uint32_t ground_seed_;
  std::uint32_t tree_seed_;

  Column* column_ = nullptr;
  int ring_ = 0;
  int corner_x_ = 0;  // in blocks
  int corner_z_ = 0;
  int pitch_bits_ = 0;  // the lattice has a point every 2^pitch_bits_ blocks
  int margin_ = 0;      // in points
  int points_ = 0;      // along each side
  Stage stage_ = Stage::kSites;
  int row_ = 0;
  std::array<Point, kMostPoints * kMostPoints> lattice_{};
};

}  // namespace engine
