#include <cstdio>

#include "voxel/voxel.hpp"

int main() {
  std::printf("Hello, serial port\n");

  voxel::fill({-8, -1, -8}, {8, -1, 8}, voxel::kGrass);
  voxel::fill({0, 0, 0}, {0, 2, 0}, voxel::kBrick);
  voxel::set_block({0, 3, 0}, voxel::kGold);
  voxel::print(2, 2, "Hello, screen");
  voxel::draw({.x = -5, .y = 5, .z = 10, .yaw = 30, .pitch = -20});
}
