// What voxbeam bench is asked to do.
#pragma once

#include <cstdint>
#include <optional>

#include "host/cli/option_groups.hpp"

namespace host {

struct BenchOptions : GameOptions {
  bool json = false;
  OptionalPath pictures;
  std::optional<unsigned> flight;  // in blocks
  std::optional<unsigned> jobs;    // views at once
  bool bodies = false;
  bool busy = false;
  bool moving = false;
  bool herd = false;
  std::optional<std::uint16_t> changes;  // in each tick
  std::optional<unsigned> search;        // cameras
};

int run_benchmark(const BenchOptions& options);

}  // namespace host
