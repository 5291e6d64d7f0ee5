// Simulated annealing: shortens the wires, and most of all those on the longest paths.
#pragma once

#include <cstdint>
#include <functional>
#include <span>

#include "tools/fpga/placer/ecp5_layout.hpp"
#include "tools/fpga/placer/gowin_layout.hpp"

namespace placer {

struct Progress {
  float temperature;  // in tiles of wire
  double wire_tiles;
  float busiest;                      // the most wires through a tile in one direction
  std::span<const float> longest_ns;  // by clock
};

// `effort` is the number of moves tried for each cell. `report` is called now and then, and last at
// the end.
template <typename Layout>
Layout anneal(const Problem& problem, std::uint64_t seed, int effort,
              const std::function<void(const Progress&)>& report);

}  // namespace placer
