// What the benchmarks of voxbeam bench share.
#pragma once

#include <string>

#include "host/bench/busy_world.hpp"
#include "host/cli/commands/bench.hpp"
#include "host/support/json.hpp"

namespace host {

// Prints part of a benchmark's table. With --json the table is only a report of progress.
void say(const BenchOptions& options, const std::string& text);

Json describe_stretch(const Stretch& stretch);

int bench_busy(const BenchOptions& options);
int bench_changes(const BenchOptions& options);
int bench_flight(const BenchOptions& options);
int bench_herd(const BenchOptions& options);
int bench_moving(const BenchOptions& options);
int bench_rays(const BenchOptions& options);
int bench_search(const BenchOptions& options);
int bench_tick(const BenchOptions& options);

}  // namespace host
