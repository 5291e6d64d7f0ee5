// voxbeam bench --moving: times frames in flight, among moving boxes, with the CPU's share of each.
#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "host/bench/busy_world.hpp"
#include "host/cli/commands/bench.hpp"
#include "host/run/firmware.hpp"
#include "host/run/game_world.hpp"

namespace host {
namespace {

constexpr std::uint8_t kEscortBoxes = 64;
constexpr int kLegs = 3;
constexpr double kSecondsInALeg = 2, kRefresh = 1.0 / engine::kTicksPerSecond;
// The flight is timed in moments of this length.
constexpr double kMoment = 4 * kRefresh;

// Some frames, on one model.
struct Timing {
  double start = 0;  // in seconds
  std::uint32_t late_frames = 0, chunks_generated = 0;
  double frames = 0, drawing = 0, preparing = 0, longest = 0;  // as in engine::FrameTimes

  Timing& operator+=(const Timing& other) {
    late_frames += other.late_frames;
    chunks_generated += other.chunks_generated;
    frames += other.frames;
    drawing += other.drawing;
    preparing += other.preparing;
    longest = std::max(longest, other.longest);
    return *this;
  }
};

class EscortedFlight {
 public:
  EscortedFlight(const BenchOptions& options, const GameWorld& world,
                 const engine::Settings& settings)
      : session_(sim::make_fast_machine(options.machine.board), load_firmware(options.firmware),
                 settings, options.view.camera),
        clock_(loaded(world), options.machine.board, 0) {
    session_.send(engine::StartEscort{kEscortBoxes});
    clock_.run_until(kMoment);  // the frame in which they all appear is no frame of the flight
    session_.send(engine::Input{.controls = engine::control::kForward | engine::control::kGhost});
  }

  double seconds() const { return clock_.seconds(); }
  int view() const { return session_.status().view; }

  Timing fly_until(double end) {
    Timing timing{.start = seconds()};
    const std::uint32_t chunks_before = session_.status().chunks_generated;
    session_.take_frame_times();
    timing.late_frames = clock_.run_until(end).late_frames;
    timing.chunks_generated = session_.status().chunks_generated - chunks_before;
    for (const engine::FrameTimes& times : session_.take_frame_times()) {
      timing += {.frames = 1.0 * times.frames,
                 .drawing = 1.0 * times.drawing,
                 .preparing = 1.0 * times.preparing,
                 .longest = 1.0 * times.longest};
    }
    return timing;
  }

  Timing repeat_on_rtl(const Timing& moment) {
    fly_until(moment.start - (BusyWorld::kRefreshesToSettle + 1) * kRefresh);
    clock_.move_to("rtl");
    const Timing sample = fly_until(seconds() + kMoment + kRefresh);
    clock_.move_to("fast");
    return sample;
  }

 private:
  Session& loaded(const GameWorld& world) {
    world.load_into(session_.machine().flash_chip());
    return session_;
  }

  Session session_;
  BusyWorld clock_;
};

class Table {
 public:
  Table(const BenchOptions& options, bool native)
      : options_(options), rays_(regs::kScreenWidth * regs::kScreenHeight / (native ? 1.0 : 4.0)) {
    say(options,
        fmt::format(
            "Flight at {} blocks a second among {} boxes; the CPU's share of each frame counts\n\n"
            "                                               Million rays a second\n"
            "Model    From  Frames  Late  Chunks  CPU's share     Mean     Worst\n",
            engine::kBlocksPerSecond, kEscortBoxes));
  }

  void add(std::string_view model, const Timing& timing) {
    const double hz = options_.machine.board.ray_hz, both = timing.drawing + timing.preparing;
    const double mean = rays_ * timing.frames * hz / both, worst = rays_ * hz / timing.longest;
    say(options_,
        fmt::format("{:<5}{:>8.2f}{:>8}{:>6}{:>8}{:>12.0f}%{:>9.2f}{:>10.2f}\n", model,
                    timing.start, timing.frames, timing.late_frames, timing.chunks_generated,
                    100 * timing.preparing / both, mean / 1e6, worst / 1e6));
    rows_.push_back({{"model", model},
                     {"start", timing.start},
                     {"frames", static_cast<int>(timing.frames)},
                     {"late_frames", timing.late_frames},
                     {"chunks_generated", timing.chunks_generated},
                     {"cpu_share", timing.preparing / both},
                     {"rays_per_second", mean},
                     {"worst_rays_per_second", worst}});
  }
  const Json& rows() const { return rows_; }

 private:
  const BenchOptions& options_;
  double rays_;
  Json rows_ = Json::array();
};

}  // namespace

int bench_moving(const BenchOptions& options) {
  const GameWorld world(options.world);
  engine::Settings settings = options.view.for_picture(world.seed());
  if (settings.resolution == engine::Resolution::kAuto)
    settings.resolution = engine::Resolution::kNative;
  Table table(options, settings.resolution == engine::Resolution::kNative);

  EscortedFlight flight(options, world, settings);
  std::vector<Timing> slowest(kLegs);
  for (Timing& slowest_in_leg : slowest) {
    Timing leg{.start = flight.seconds()};
    while (flight.seconds() < leg.start + kSecondsInALeg) {
      const Timing moment = flight.fly_until(flight.seconds() + kMoment);
      if (moment.longest > slowest_in_leg.longest) slowest_in_leg = moment;
      leg += moment;
    }
    table.add("fast", leg);
  }
  if (options.machine.model == "rtl") {
    say(options, "\nThe slowest moment of each again:\n");
    EscortedFlight again(options, world, settings);
    for (const Timing& moment : slowest) table.add("rtl", again.repeat_on_rtl(moment));
  }
  if (options.json) {
    print_json({{"board_model", options.machine.board.name},
                {"seed", world.seed()},
                {"view_blocks", flight.view()},
                {"boxes", kEscortBoxes},
                {"legs", table.rows()}});
  }
  return kExitSuccess;
}

}  // namespace host
