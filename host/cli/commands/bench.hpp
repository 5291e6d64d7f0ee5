// What the benchmarks of voxbeam bench share.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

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

// Prints part of a benchmark's table. With --json the table is only a report of progress.
void say(const BenchOptions& options, const std::string& text);

int bench_busy(const BenchOptions& options);
int bench_changes(const BenchOptions& options);
int bench_flight(const BenchOptions& options);
int bench_herd(const BenchOptions& options);
int bench_moving(const BenchOptions& options);
int bench_search(const BenchOptions& options);
int bench_tick(const BenchOptions& options);

}  // namespace host
