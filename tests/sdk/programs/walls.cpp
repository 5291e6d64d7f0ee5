// Four walls at the edges of the world, red to the north and then green, blue and white. Right
// turns to the next, and fire 1 takes that one away.
#include <cassert>

#include "voxel/voxel.hpp"

using voxel::kHighest;
using voxel::kLowest;

int main() {
  struct Wall {
    voxel::Cell corner, opposite;
    std::uint32_t rgb;
  };
  constexpr Wall kWalls[] = {{{-9, -999, kLowest.z}, {9, 9, -999}, 0xFF0000},
                             {{kHighest.x, 9, 9}, {kHighest.x, -9, -9}, 0x00FF00},
                             {{-9, -9, kHighest.z}, {9, 9, kHighest.z}, 0x0000FF},
                             {{kLowest.x, -9, -9}, {kLowest.x, 9, 9}, 0xFFFFFF}};
  for (const auto& [corner, opposite, rgb] : kWalls) {
    voxel::fill(corner, opposite, voxel::coloured(rgb));
  }
  assert(voxel::block_at({0, kLowest.y, kLowest.z}) == voxel::coloured(0xFF0000));
  assert(voxel::block_at({0, 0, kLowest.z - 1}) == voxel::kAir);

  for (int facing = 0;; facing = (facing + (voxel::pressed(voxel::kRight) ? 1 : 0)) % 4) {
    const Wall& wall = kWalls[facing];
    if (voxel::held(voxel::kFire1)) voxel::fill(wall.corner, wall.opposite, voxel::kAir);
    voxel::Camera camera{.x = 0.5, .y = 0.5, .z = 0.5, .yaw = 90.0F * facing};
    camera.move(100);
    const voxel::Cell seen = camera.aimed_at(20).value_or(voxel::Cell{});
    voxel::print(3, 4, "facing %d\nsees %4d %4d", facing, seen.x, seen.z);
    voxel::draw(camera);
  }
}
