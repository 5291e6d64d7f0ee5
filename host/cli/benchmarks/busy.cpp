// voxbeam bench --busy: a dam breaks, a tree falls and a clock ticks, while the player walks about.
#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>
#include <vector>

#include "engine/content/fluids.hpp"
#include "host/bench/busy_scene.hpp"
#include "host/bench/busy_world.hpp"
#include "host/cli/benchmarks/benchmarks.hpp"
#include "host/config/look_text.hpp"
#include "host/run/firmware.hpp"
#include "host/run/game_world.hpp"
#include "host/run/scripted_input.hpp"

namespace host {
namespace {

// The run is timed in stretches of so many refreshes.
constexpr unsigned kRefreshesInStretch = 3;
constexpr double kStretch = 1.0 * kRefreshesInStretch / engine::kTicksPerSecond;
constexpr std::size_t kCostliestTicks = 3;

// One run through the scene, in live play.
class BusyRun {
 public:
  BusyRun(const BenchOptions& options, const GameWorld& world, const sim::Program& game)
      : session_(sim::make_fast_machine(options.machine.board), game,
                 options.view.for_play(world.seed()), BusyScene::start(),
                 engine::Occasion::kPicture),
        busy_(loaded(world), options.machine.board, 0) {}

  double seconds() const { return busy_.seconds(); }
  Stretch run_until(double end) {
    Stretch stretch{.start = seconds()};
    for (; !cues_.empty() && cues_.front().seconds < end; cues_ = cues_.subspan(1)) {
      if (cues_.front().seconds > seconds()) stretch += busy_.run_until(cues_.front().seconds);
      session_.send(cues_.front().input);
    }
    return stretch += busy_.run_until(end);
  }
  // A stretch, with a refresh more on each side in case the moves have shifted it.
  Stretch repeat_on_rtl(const Stretch& stretch) {
    constexpr double kOneRefresh = 1.0 / engine::kTicksPerSecond;
    run_until(stretch.start - (BusyWorld::kRefreshesToSettle + 1) * kOneRefresh);
    busy_.move_to("rtl");
    const Stretch sample = run_until(stretch.start + kStretch + kOneRefresh);
    busy_.move_to("fast");
    return sample;
  }

  // Or else the figures would be those of a quiet scene.
  void check_outcome() {
    constexpr engine::Int3 kTrunk{5, 3, -8};
    session_.send(engine::AskCell{BusyScene::in_world(kTrunk)});
    for (int x = -10; x < -3; ++x) session_.send(engine::AskCell{BusyScene::in_world({x, 0, -8})});
    session_.synchronize();
    const std::vector<engine::CellReport> cells = session_.take_cells();
    if (cells.at(0).block != engine::kAir ||
        std::ranges::none_of(cells, engine::has_flowed, &engine::CellReport::block)) {
      throw std::runtime_error("the dam did not break, or the tree did not fall");
    }
  }

 private:
  Session& loaded(const GameWorld& world) {
    world.load_into(session_.machine().flash_chip());
    return session_;
  }

  Session session_;
  BusyWorld busy_;
  std::span<const BusyScene::Cue> cues_ = BusyScene::cues();
};

// Those with the longest ticks and the one with the longest patching, in order. They are far
// enough apart for the moves between the models.
std::vector<Stretch> costliest_of(std::vector<Stretch> stretches) {
  std::vector<Stretch> chosen;
  while (chosen.size() <= kCostliestTicks) {
    const auto cost =
        chosen.size() < kCostliestTicks ? &Stretch::tick_cycles : &Stretch::window_cycles;
    const double start = chosen.emplace_back(std::ranges::max(stretches, {}, cost)).start;
    std::erase_if(stretches, [start](const Stretch& other) {
      return std::abs(other.start - start) < 4 * kStretch;
    });
  }
  std::ranges::sort(chosen, {}, &Stretch::start);
  return chosen;
}

}  // namespace

int bench_busy(const BenchOptions& options) {
  const GameWorld world(options.world, BusyScene::world());
  const sim::Program game = load_firmware(options.firmware);
  say(options,
      fmt::format("A broken dam, a falling tree, and a clock with 500 wires: {} rays\n\n{}",
                  format_rays(options.view.for_play(world.seed()).resolution), Stretch::kHeadings));

  std::vector<Stretch> stretches;
  Stretch on_fast, on_rtl;
  {
    BusyRun run(options, world, game);
    for (int second = 1; second <= BusyScene::kSeconds; ++second) {
      Stretch whole{.start = run.seconds()};
      while (run.seconds() < second)
        whole += stretches.emplace_back(run.run_until(run.seconds() + kStretch));
      say(options, whole.row("fast"));
      on_fast += whole;
    }
    run.check_outcome();
  }
  Json samples = Json::array();
  if (options.machine.model == "rtl") {
    say(options, "\nThe costliest moments again:\n");
    BusyRun run(options, world, game);
    for (const Stretch& stretch : costliest_of(stretches)) {
      const Stretch sample = run.repeat_on_rtl(stretch);
      say(options, sample.row("rtl"));
      samples.push_back(describe_stretch(sample));
      on_rtl += sample;
    }
  }
  say(options, "\nIn all:\n" + on_fast.row("fast") + (samples.empty() ? "" : on_rtl.row("rtl")));

  if (options.json) {
    print_json({{"model", options.machine.model},
                {"board_model", options.machine.board.name},
                {"seed", world.seed()},
                {"frame_cycles", kTickCycles},
                {"worst_tick_cycles", std::max(on_fast.tick_cycles, on_rtl.tick_cycles)},
                {"late_frames", on_fast.late_frames + on_rtl.late_frames},
                {"fast", describe_stretch(on_fast)},
                {"samples", samples}});
  }
  return kExitSuccess;
}

}  // namespace host
