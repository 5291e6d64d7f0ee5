// voxbeam bench --bodies: times the game's ticks while a blast's blocks are in the air.
#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>
#include <utility>
#include <vector>

#include "engine/content/blocks.hpp"
#include "host/bench/bench_views.hpp"
#include "host/cli/benchmarks/benchmarks.hpp"
#include "host/run/firmware.hpp"
#include "host/run/game_world.hpp"
#include "host/run/scripted_input.hpp"
#include "host/run/session.hpp"
#include "host/support/files.hpp"
#include "host/support/json.hpp"

namespace host {
namespace {

using engine::PlayStatus;
namespace control = engine::control;

constexpr int kBodies = 64;
constexpr std::size_t kTicksOnRtl = 6;
constexpr std::uint64_t kBudget = kTickCycles / 4;

// The player stands on a meadow, digs, blasts the ground underfoot and walks on.
class Blast {
 public:
  Blast(const BenchOptions& options, const GameWorld& world, const sim::Program& game,
        const engine::Camera& camera)
      : board_(options.machine.board),
        session_(sim::make_fast_machine(board_), game, options.view.for_play(world.seed()),
                 engine::Teleport{{camera.position, camera.yaw, engine::degrees(-25)}},
                 engine::Occasion::kPicture) {
    world.load_into(session_.machine().flash_chip());
    session_.play({});
    session_.send(engine::Draw{0});
    level_ground(camera.block());
    session_.settle();
    session_.play({control::slot(control::kSlots - 1), 30});
    session_.play({control::kDig, 1});
    session_.play({.ticks = 10, .turn_up = -engine::kQuarterTurn});
    session_.play({control::kPlace, 1});
    session_.synchronize();
  }

  std::uint16_t view() const { return session_.status().view; }
  std::uint32_t ticks() const { return session_.play_status().value().ticks; }
  PlayStatus tick() {
    session_.play({control::kBack, 1});
    session_.synchronize();
    return session_.play_status().value();
  }

  // With empty caches, while the raycaster draws a frame.
  PlayStatus tick_on_rtl() {
    session_.run(2 * kTickCycles);  // for the last picture to be flipped
    session_.hand_over(sim::make_machine("rtl", board_));
    session_.send(engine::Draw{1});
    session_.synchronize();
    const PlayStatus status = tick();
    session_.hand_over(sim::make_fast_machine(board_));
    return status;
  }

 private:
  // So that the blast has as much to throw in any world.
  void level_ground(const engine::Int3& eye) {
    constexpr int kReach = 3, kDepth = 4, kEyeHeight = 3;
    for (int y = -kDepth; y < kEyeHeight; ++y) {
      for (int z = -kReach; z <= kReach; ++z) {
        for (int x = -kReach; x <= kReach; ++x) {
          session_.send(engine::Edit{{eye.x + x, eye.y - kEyeHeight + y, eye.z + z},
                                     y < 0 ? engine::kEarth.first : engine::kAir});
        }
        session_.synchronize();
      }
    }
  }

  sim::BoardModel board_;
  Session session_;
};

engine::Camera meadow_in(const GameWorld& world) {
  const std::vector<BenchView> views = bench_views(world.settings(), world.place());
  const auto meadow = std::ranges::find(views, std::string_view("meadow"), &BenchView::name);
  return (meadow != views.end() ? *meadow : views.front()).camera;
}

// Each tick for which enough bodies are moving.
std::vector<PlayStatus> survey(Blast blast) {
  std::vector<PlayStatus> ticks;
  for (PlayStatus tick = blast.tick(); tick.bodies > 0; tick = blast.tick()) {
    if (tick.bodies >= kBodies) ticks.push_back(tick);
  }
  if (ticks.empty()) {
    throw std::runtime_error(
        fmt::format("the blast threw fewer than {} blocks; try another world", kBodies));
  }
  return ticks;
}

// The costliest of those again, on the RTL.
std::vector<PlayStatus> repeat_on_rtl(Blast blast, const std::vector<PlayStatus>& ticks) {
  std::vector<PlayStatus> costliest(std::min(ticks.size(), kTicksOnRtl)), repeated;
  std::ranges::partial_sort_copy(ticks, costliest, std::greater(), &PlayStatus::tick_cycles,
                                 &PlayStatus::tick_cycles);
  for (const PlayStatus& expected : ticks) {
    while (blast.ticks() + 1 < expected.ticks) blast.tick();
    const bool chosen = std::ranges::count(costliest, expected) != 0;
    const PlayStatus got = chosen ? blast.tick_on_rtl() : blast.tick();
    if (got.hash != expected.hash) {
      throw std::runtime_error(fmt::format("the models disagree about tick {}", got.ticks));
    }
    if (chosen) repeated.push_back(got);
  }
  return repeated;
}

std::uint32_t most_cycles(const std::vector<PlayStatus>& ticks) {
  return std::ranges::max(ticks, {}, &PlayStatus::tick_cycles).tick_cycles;
}

std::string table(const std::vector<PlayStatus>& ticks) {
  std::string text = "  Tick  Bodies  CPU clocks  Of a frame  Waiting besides\n";
  for (const PlayStatus& tick : ticks) {
    text +=
        fmt::format("{:>6}{:>8}{:>12}{:>11.1f}%{:>17}\n", tick.ticks, tick.bodies, tick.tick_cycles,
                    100.0 * tick.tick_cycles / kTickCycles, tick.waiting_cycles);
  }
  return text;
}

Json describe(const std::vector<PlayStatus>& ticks) {
  Json list = Json::array();
  for (const PlayStatus& tick : ticks) {
    list.push_back({{"tick", tick.ticks},
                    {"bodies", tick.bodies},
                    {"cycles", tick.tick_cycles},
                    {"waiting_cycles", tick.waiting_cycles}});
  }
  return list;
}

}  // namespace

int bench_tick(const BenchOptions& options) {
  const GameWorld world(options.world);
  const sim::Program game = load_firmware(options.firmware);
  const engine::Camera camera = meadow_in(world);

  Blast blast(options, world, game, camera);
  const std::uint16_t view = blast.view();
  std::vector<PlayStatus> ticks = survey(std::move(blast));
  double mean = 0;
  for (const PlayStatus& tick : ticks) mean += 1.0 * tick.tick_cycles / ticks.size();
  say(options, fmt::format("A blast keeps {} or more bodies moving for {} ticks.\n"
                           "The fast model estimates {:.0f} CPU clocks for each, and {} at most.\n",
                           kBodies, ticks.size(), mean, most_cycles(ticks)));
  if (options.machine.model == "rtl") {
    ticks = repeat_on_rtl({options, world, game, camera}, ticks);
    say(options, "\nThe costliest, counted in the RTL while it draws:\n" + table(ticks));
  }
  say(options,
      fmt::format("\nThe worst tick takes {:.1f}% of a frame's {} clocks. A quarter is {}.\n",
                  100.0 * most_cycles(ticks) / kTickCycles, kTickCycles, kBudget));
  if (options.json) {
    print_json({{"model", options.machine.model},
                {"board_model", options.machine.board.name},
                {"seed", world.seed()},
                {"view_blocks", view},
                {"frame_cycles", kTickCycles},
                {"worst_tick_cycles", most_cycles(ticks)},
                {"ticks", describe(ticks)}});
  }
  return kExitSuccess;
}

}  // namespace host
