// voxbeam bench --changes: a minute in which the world changes cells by itself in every tick.
#include <fmt/core.h>

#include <array>
#include <vector>

#include "engine/systems/churn/churn.hpp"
#include "host/bench/bench_views.hpp"
#include "host/bench/busy_world.hpp"
#include "host/cli/benchmarks/benchmarks.hpp"
#include "host/config/look_text.hpp"
#include "host/run/firmware.hpp"
#include "host/run/game_world.hpp"
#include "host/run/scripted_input.hpp"
#include "host/support/json.hpp"

namespace host {
namespace {

constexpr double kSeconds = 60;
// The first falls where the chunks are being opened. Those from 29.9 on have the beginning, the
// encoding and the writing of the save that comes after half a minute.
constexpr std::array kSampleTimes{0.1, 2.0, 15.0, 29.9, 31.0, 33.0, 45.0, 59.5};
constexpr unsigned kRefreshesInSample = 5;

}  // namespace

int bench_changes(const BenchOptions& options) {
  const GameWorld world(options.world);
  const sim::Program game = load_firmware(options.firmware);
  const engine::Settings settings = options.view.for_play(world.seed());
  engine::Camera camera = bench_views(world.settings(), world.place()).front().camera;
  camera.yaw = 0;  // towards the box
  camera.pitch = engine::degrees(-25);
  Session session(sim::make_fast_machine(options.machine.board), game, settings,
                  engine::Teleport{camera}, engine::Occasion::kPicture);
  world.load_into(session.machine().flash_chip());

  const std::uint16_t per_tick = options.changes.value_or(0);
  const auto [x, y, z] = engine::Churn::kBox;
  say(options,
      fmt::format("{} changes in each tick, all over {} x {} x {} blocks: seed {}, {} rays\n\n{}",
                  per_tick, x, y, z, world.seed(), format_rays(settings.resolution),
                  Stretch::kHeadings));
  BusyWorld busy(session, options.machine.board, per_tick);
  Stretch on_fast, on_rtl;
  Json samples = Json::array();
  const auto run_until = [&](double seconds) {
    const Stretch stretch = busy.run_until(seconds);
    say(options, stretch.row("fast"));
    on_fast += stretch;
  };
  for (const double time : kSampleTimes) {
    run_until(time);
    if (options.machine.model != "rtl") continue;
    const Stretch sample = busy.sample_on_rtl(kRefreshesInSample);
    say(options, sample.row("rtl"));
    samples.push_back(describe_stretch(sample));
    on_rtl += sample;
  }
  run_until(kSeconds);
  say(options, "\nIn all:\n" + on_fast.row("fast") + (samples.empty() ? "" : on_rtl.row("rtl")));

  if (options.json) {
    print_json({{"model", options.machine.model},
                {"board_model", options.machine.board.name},
                {"seed", world.seed()},
                {"changes_per_tick", per_tick},
                {"frame_cycles", kTickCycles},
                {"late_frames", on_fast.late_frames + on_rtl.late_frames},
                {"fast", describe_stretch(on_fast)},
                {"samples", samples}});
  }
  return kExitSuccess;
}

}  // namespace host
