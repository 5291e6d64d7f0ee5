// The benchmark's views. Each is found by searching the world for a place of its kind.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "engine/camera.hpp"

namespace host {

struct BenchView {
  std::string_view name;
  engine::Camera camera;
};

// The same names in the same order for every seed.
std::vector<BenchView> bench_views(std::uint32_t seed);

}  // namespace host
