#include "host/cli/benchmarks/benchmarks.hpp"

#include <fmt/core.h>

namespace host {

int run_benchmark(const BenchOptions& options) {
  if (options.flight) return bench_flight(options);
  if (options.moving) return bench_moving(options);
  if (options.herd) return bench_herd(options);
  if (options.busy) return bench_busy(options);
  if (options.search) return bench_search(options);
  if (options.changes) return bench_changes(options);
  return options.bodies ? bench_tick(options) : bench_rays(options);
}

void say(const BenchOptions& options, const std::string& text) {
  options.json ? fmt::print(stderr, "{}", text) : print_now(text);
}

Json describe_stretch(const Stretch& stretch) {
  return {{"start", stretch.start},
          {"seconds", stretch.seconds},
          {"ticks", stretch.ticks},
          {"changes", stretch.changes},
          {"frames", stretch.frames},
          {"late_frames", stretch.late_frames},
          {"saves", stretch.saves},
          {"saving", stretch.saving},
          {"worst_tick_cycles", stretch.tick_cycles},
          {"worst_tick_span_cycles", stretch.tick_span},
          {"worst_window_cycles", stretch.window_cycles}};
}

}  // namespace host
