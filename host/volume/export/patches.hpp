// Rectangles in one plane, and their sum.
#pragma once

#include <span>
#include <vector>

namespace volume {

struct Patch {
  int u0, v0, u1, v1;
  int facing;  // 1 along the plane's normal, or -1 against it
};

// Where patches that face opposite ways overlap they cancel, as between two boxes that touch. What
// is left comes in patches that are as long in u as they can be, and then as long in v.
std::vector<Patch> merged(std::span<const Patch> patches);

}  // namespace volume
