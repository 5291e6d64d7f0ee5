// Where an animal can stand, and which steps it can take. It goes from the middle of one cell to
// that of the next. If the grid stalls, the answers mean nothing.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "engine/physics/grid.hpp"

namespace engine {

// Eighths of a turn, as a camera's yaw.
inline constexpr std::array<Int3, 8> kWays{
    {{0, 0, -1}, {1, 0, -1}, {1, 0, 0}, {1, 0, 1}, {0, 0, 1}, {-1, 0, 1}, {-1, 0, 0}, {-1, 0, -1}}};

struct Stance {
  Int3 cell;
  std::uint8_t floor = 0;  // the texels of that cell that are under its feet
  bool is_afloat = false;

  // Its height over the floor of another cell, in texels.
  int above(const Int3& other) const { return (cell.y - other.y) * Design::kSide + floor; }
  void fields(auto&& visit) { visit(cell.x, cell.y, cell.z, floor, is_afloat); }
};

class Ground {
 public:
  // Both are in 1 / kUnit: the room that the animal needs, and the highest step that it takes.
  Ground(Grid& grid, int height, int climb) : grid_(grid), height_(height), climb_(climb) {}

  bool is_stalled() const { return grid_.stalled(); }
  std::optional<Stance> stance_in(const Int3& cell);
  // For a cell that has none: whether that is for want of room or air, and not of a floor.
  bool is_smothered(const Int3& cell);
  // It drops by at most so many cells. It keeps off fences, and out of lava.
  std::optional<Stance> step(const Stance& from, unsigned heading, int deepest_drop);

 private:
  bool is_liquid(Block cube) const { return cube != kAir && !grid_.is_solid(cube); }
  // Whether anything is in the way between the middles of a cell and of one beside it, from `low`
  // up to `high`, which count from that cell's floor.
  bool is_blocked(const Int3& cell, const Int3& way, int low, int high);
  bool is_forbidden(const Stance& stance);

  Grid& grid_;
  int height_;
  int climb_;
};

}  // namespace engine
