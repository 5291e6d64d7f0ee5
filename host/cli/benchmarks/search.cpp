// voxbeam bench --search: the slowest of many random views, in several worlds.
#include <fmt/core.h>

#include "host/bench/view_search.hpp"
#include "host/cli/benchmarks/benchmarks.hpp"
#include "host/cli/commands/commands.hpp"
#include "host/config/camera_text.hpp"
#include "host/support/json.hpp"

namespace host {

int bench_search(const BenchOptions& options) {
  constexpr unsigned kSeeds = 4;
  const sim::BoardModel& board = options.machine.board;
  const unsigned cameras = (options.search.value_or(1) + kSeeds - 1) / kSeeds;
  say(options, fmt::format("{} cameras in each of {} worlds on the {}, by the cycle model\n\n"
                           "      Seed  M rays/s: mean  median   worst  Its camera\n",
                           cameras, kSeeds, board.name));
  Json worlds = Json::array();
  for (std::uint32_t n = 0; n < kSeeds; ++n) {
    const std::uint32_t seed = options.world.seed() + n;
    const auto views = search_views(options.view.for_picture(seed), board, cameras);
    const auto rate = [&](double cycles) { return views[0].rays / cycles * board.ray_hz; };
    double cycles = 0;
    for (const TimedView& view : views) cycles += view.cycles;
    const TimedView& middle = views[cameras / 2];
    const double mean = rate(cycles / cameras), median = rate(middle.cycles),
                 worst = rate(views[0].cycles);
    const std::string camera = format_camera(views[0].camera);
    say(options, fmt::format("{:>10}{:>16.2f}{:>8.2f}{:>8.2f}  {}\n", seed, mean / 1e6,
                             median / 1e6, worst / 1e6, camera));
    worlds.push_back({{"seed", seed},
                      {"cameras", cameras},
                      {"mean_rays_per_second", mean},
                      {"median_rays_per_second", median},
                      {"worst_rays_per_second", worst},
                      {"worst_camera", camera}});
  }
  if (options.json) print_json({{"board_model", board.name}, {"worlds", worlds}});
  return kExitSuccess;
}

}  // namespace host
