// voxbeam bench --moving and --herd: time frames on the move, among boxes or animals, with the
// CPU's share of each.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "host/bench/bench_views.hpp"
#include "host/bench/busy_world.hpp"
#include "host/cli/benchmarks/benchmarks.hpp"
#include "host/config/camera_text.hpp"
#include "host/run/firmware.hpp"
#include "host/run/game_world.hpp"
#include "host/run/probes.hpp"
#include "host/run/scripted_input.hpp"

namespace host {
namespace {

constexpr int kLegs = 3;
constexpr double kSecondsInALeg = 2, kRefresh = 1.0 / engine::kTicksPerSecond;
// The flight is timed in moments of this length.
constexpr double kMoment = 4 * kRefresh;

struct Outing {
  std::string title;
  engine::StartEscort escort;
  engine::Controls controls;
  double stops_at;  // in seconds
  std::optional<engine::Teleport> start;
};

// Some frames, on one model.
struct Timing {
  double start = 0;  // in seconds
  std::uint32_t late_frames = 0, chunks_generated = 0, tick_cycles = 0;
  double frames = 0, drawing = 0, preparing = 0, longest = 0;  // as in engine::FrameTimes

  Timing& operator+=(const Timing& other) {
    late_frames += other.late_frames;
    chunks_generated += other.chunks_generated;
    tick_cycles = std::max(tick_cycles, other.tick_cycles);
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
                 const engine::Settings& settings, const Outing& outing)
      : session_(sim::make_fast_machine(options.machine.board), load_firmware(options.firmware),
                 settings, outing.start, engine::Occasion::kPicture),
        clock_(loaded(world), options.machine.board, 0),
        stops_at_(outing.stops_at) {
    session_.send(outing.escort);
    clock_.run_until(kMoment);  // the frame in which they all appear is no frame of the flight
    session_.send(engine::Input{.controls = outing.controls});
  }

  double seconds() const { return clock_.seconds(); }
  int view() const { return session_.status().view; }
  // How many are within 16 blocks, and in the picture's width. It ends the flight.
  std::ptrdiff_t count_animals_ahead() {
    const std::vector<engine::CreatureReport> all = list_creatures(session_);
    const engine::Camera& camera = session_.status().camera;
    const engine::Int3 forward = engine::Camera{{}, camera.yaw, 0}.basis().forward;
    return std::ranges::count_if(all, [&](const engine::CreatureReport& animal) {
      const double x = to_blocks(animal.feet.x - camera.position.x);
      const double z = to_blocks(animal.feet.z - camera.position.z);
      const double ahead = x * forward.x + z * forward.z, aside = x * forward.z - z * forward.x;
      return std::hypot(x, z) < 16 && ahead > std::abs(aside);
    });
  }

  Timing fly_until(double end) {
    if (seconds() >= stops_at_) session_.send(engine::Input{});
    Timing timing{.start = seconds()};
    const std::uint32_t chunks_before = session_.status().chunks_generated;
    session_.take_frame_times();
    const Stretch stretch = clock_.run_until(end);
    timing.late_frames = stretch.late_frames;
    timing.tick_cycles = stretch.tick_cycles;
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
  double stops_at_;
};

class Table {
 public:
  Table(const BenchOptions& options, bool native, const Outing& outing)
      : options_(options), rays_(regs::kScreenWidth * regs::kScreenHeight / (native ? 1.0 : 4.0)) {
    say(options,
        fmt::format(
            "{}; the CPU's share of each frame counts\n\n"
            "                                               Million rays a second\n"
            "Model    From  Frames  Late  Chunks  CPU's share     Mean     Worst  Longest tick\n",
            outing.title));
  }

  void add(std::string_view model, const Timing& timing) {
    const double hz = options_.machine.board.ray_hz, both = timing.drawing + timing.preparing;
    const double mean = rays_ * timing.frames * hz / both, worst = rays_ * hz / timing.longest;
    say(options_, fmt::format("{:<5}{:>8.2f}{:>8}{:>6}{:>8}{:>12.0f}%{:>9.2f}{:>10.2f}{:>13.0f}%\n",
                              model, timing.start, timing.frames, timing.late_frames,
                              timing.chunks_generated, 100 * timing.preparing / both, mean / 1e6,
                              worst / 1e6, 100.0 * timing.tick_cycles / kTickCycles));
    rows_.push_back({{"model", model},
                     {"start", timing.start},
                     {"frames", static_cast<int>(timing.frames)},
                     {"late_frames", timing.late_frames},
                     {"chunks_generated", timing.chunks_generated},
                     {"cpu_share", timing.preparing / both},
                     {"worst_tick_cycles", timing.tick_cycles},
                     {"rays_per_second", mean},
                     {"worst_rays_per_second", worst}});
  }
  const Json& rows() const { return rows_; }

 private:
  const BenchOptions& options_;
  double rays_;
  Json rows_ = Json::array();
};

int time_outing(const BenchOptions& options, const GameWorld& world, const Outing& outing) {
  engine::Settings settings = options.view.for_picture(world.seed());
  if (settings.resolution == engine::Resolution::kAuto)
    settings.resolution = engine::Resolution::kNative;
  Table table(options, settings.resolution == engine::Resolution::kNative, outing);

  EscortedFlight flight(options, world, settings, outing);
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
  const std::ptrdiff_t animals_ahead = flight.count_animals_ahead();
  if (options.herd) say(options, fmt::format("At the end {} are near and ahead.\n", animals_ahead));
  if (options.machine.model == "rtl") {
    say(options, "\nThe slowest moment of each again:\n");
    EscortedFlight again(options, world, settings, outing);
    for (const Timing& moment : slowest) table.add("rtl", again.repeat_on_rtl(moment));
  }
  if (options.json) {
    print_json({{"board_model", options.machine.board.name},
                {"seed", world.seed()},
                {"view_blocks", flight.view()},
                {"boxes", outing.escort.boxes},
                {"animals_ahead", animals_ahead},
                {"legs", table.rows()}});
  }
  return kExitSuccess;
}

}  // namespace

int bench_moving(const BenchOptions& options) {
  using namespace engine::control;
  return time_outing(
      options, GameWorld(options.world),
      {fmt::format("Flight at {} blocks a second among 64 boxes", engine::kBlocksPerSecond),
       {.boxes = 64},
       kForward | kGhost,
       INFINITY,
       options.view.camera});
}

int bench_herd(const BenchOptions& options) {
  using namespace engine::control;
  const GameWorld world(options.world);
  const std::vector<BenchView> views = bench_views(world.settings(), world.place());
  const auto meadow = std::ranges::find(views, "meadow", &BenchView::name);
  const engine::Teleport start{(meadow != views.end() ? *meadow : views.front()).camera};
  return time_outing(options, world,
                     {"Backing away from 22 animals, which follow and then gather round",
                      {.animals = 22},
                      kBack | kSink,
                      kSecondsInALeg,
                      options.view.camera.value_or(start)});
}

}  // namespace host
