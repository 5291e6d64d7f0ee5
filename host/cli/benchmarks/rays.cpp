// voxbeam bench: times one frame of each of the benchmark's views.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <list>
#include <vector>

#include "host/bench/bench_views.hpp"
#include "host/cli/benchmarks/benchmarks.hpp"
#include "host/config/camera_text.hpp"
#include "host/run/firmware.hpp"
#include "host/run/screen_files.hpp"
#include "host/run/still_frame.hpp"
#include "host/support/json.hpp"
#include "host/support/processes.hpp"

namespace host {
namespace {

struct Peer {
  std::string_view name;
  std::string_view chip;
  double rays_per_second;  // the most that its authors publish
};
constexpr std::array<Peer, 2> kPeers{
    {{"FmcPGA", "Artix-7 100T", 2.3e6}, {"fpga_craft", "iCE40 UP5K", 0.98e6}}};

// The counts of one frame or of several. Their ratios are total over total.
struct Tally {
  std::uint64_t rays = 0;
  std::uint64_t cycles = 0;
  std::uint64_t lane_cycles = 0;
  std::uint64_t passes = 0;
  std::uint64_t cycles_simulated = 0;  // raycaster clocks, the waits for the display included
  double seconds = 0;
  std::uint32_t clock_hz = 0;

  static Tally of(const StillFrame& still, const sim::BoardModel& board) {
    const engine::FrameCost& cost = still.status.last_frame;
    return {.rays = still.rays(),
            .cycles = cost.cycles,
            .lane_cycles = std::uint64_t{cost.cycles} * still.status.lanes,
            .passes = cost.passes,
            .cycles_simulated = board.ray_cycles_in(still.cycles_simulated),
            .seconds = still.seconds,
            .clock_hz = board.ray_hz};
  }
  void add(const Tally& more) {
    rays += more.rays;
    cycles += more.cycles;
    lane_cycles += more.lane_cycles;
    passes += more.passes;
    cycles_simulated += more.cycles_simulated;
    seconds += more.seconds;
    clock_hz = more.clock_hz;
  }
  double cycles_per_ray() const { return 1.0 * cycles / rays; }
  double rays_per_second() const { return clock_hz / cycles_per_ray(); }
  double passes_per_ray() const { return 1.0 * passes / rays; }
  double lane_use() const { return 1.0 * passes / lane_cycles; }
  double simulated_per_second() const { return cycles_simulated / seconds; }
};

// What a view's process hands back, before its PNG.
struct Measured {
  unsigned width = 0, height = 0, view = 0, lanes = 0;
  Tally tally;
};

struct Row {
  BenchView view;
  Tally tally;
};

struct Results {
  std::vector<Row> rows;
  Tally total;
  Measured last;

  const Row& worst() const {
    return *std::ranges::max_element(rows, {}, [](const Row& row) { return row.tally.cycles; });
  }
};

// One PNG for each view, in a folder. They are all replaced at the end, or none is.
class Pictures {
 public:
  Pictures(const OptionalPath& folder, const std::vector<BenchView>& views) {
    if (!folder) return;
    make_folder(*folder);
    for (const BenchView& view : views)
      files_.emplace_back(*folder / fmt::format("{}.png", view.name));
  }
  void add(std::string png) { encoded_.push_back(std::move(png)); }
  void save() {
    auto png = encoded_.begin();
    for (OutputFile& file : files_) file.stage(*png++);
    for (OutputFile& file : files_) file.commit();
  }

 private:
  std::list<OutputFile> files_;
  std::vector<std::string> encoded_;
};

std::string heading(const MachineOptions& machine, std::uint32_t seed, const Measured& view) {
  return fmt::format("Seed {}, {}x{} rays, a view of {} blocks, {} with {} lanes at {} MHz; {}\n\n",
                     seed, view.width, view.height, view.view, machine.board.name, view.lanes,
                     machine.board.ray_hz / 1e6,
                     machine.model == "rtl" ? "cycles counted in the RTL"
                                            : "cycles only estimated, by the raycaster's model") +
         "View            M rays/s  Cycles/ray  Passes/ray  Lane use  Camera\n";
}

std::string table_row(std::string_view name, const Tally& tally, std::string_view note) {
  return fmt::format("{:<14}{:>10.2f}{:>12.2f}{:>12.1f}{:>9.0f}%  {}\n", name,
                     tally.rays_per_second() / 1e6, tally.cycles_per_ray(), tally.passes_per_ray(),
                     100 * tally.lane_use(), note);
}

std::string summary(const Results& results) {
  std::string text = "\n" + table_row("Mean", results.total, "total rays over total time") +
                     table_row("Worst", results.worst().tally, results.worst().view.name) + "\n";
  for (const Peer& peer : kPeers) {
    text += fmt::format(
        "{:<14}{:>10.2f}  at most, as published for an {}; the mean is {:.1f} times that\n",
        peer.name, peer.rays_per_second / 1e6, peer.chip,
        results.total.rays_per_second() / peer.rays_per_second);
  }
  return text + fmt::format("\nSimulated {:.0f} raycaster cycles a second of processor time.\n",
                            results.total.simulated_per_second());
}

Json describe(const Tally& tally) {
  return {{"rays", tally.rays},
          {"cycles", tally.cycles},
          {"rays_per_second", tally.rays_per_second()},
          {"cycles_per_ray", tally.cycles_per_ray()},
          {"passes_per_ray", tally.passes_per_ray()},
          {"lane_use", tally.lane_use()}};
}

Json describe(const Row& row) {
  Json view{{"name", row.view.name}, {"camera", format_camera(row.view.camera)}};
  view.update(describe(row.tally));
  return view;
}

Json describe(const MachineOptions& machine, std::uint32_t seed, const Results& results) {
  Json views = Json::array(), peers = Json::array();
  for (const Row& row : results.rows) views.push_back(describe(row));
  for (const auto& [name, chip, rays_per_second] : kPeers) {
    peers.push_back({{"name", name}, {"chip", chip}, {"rays_per_second", rays_per_second}});
  }
  return {{"model", machine.model},
          {"board_model", machine.board.name},
          {"seed", seed},
          {"width", results.last.width},
          {"height", results.last.height},
          {"view_blocks", results.last.view},
          {"lanes", results.last.lanes},
          {"clock_hz", machine.board.ray_hz},
          {"views", views},
          {"mean", describe(results.total)},
          {"worst", describe(results.worst())},
          {"simulated_cycles_per_second", results.total.simulated_per_second()},
          {"peers", peers}};
}

}  // namespace

int bench_rays(const BenchOptions& options) {
  const GameWorld world(options.world);
  const sim::Program game = load_firmware(options.firmware);
  const std::vector<BenchView> views = bench_views(world.settings(), world.place());
  Pictures pictures(options.pictures, views);
  Instruments instruments(options.machine, options.instruments, game);

  const auto measure = [&](std::size_t index) {
    engine::Settings settings = options.view.for_picture(world.seed());
    const bool is_of_village = views[index].is_of_village;
    if (is_of_village) settings.look.minute = 0;
    const StillFrame still =
        take_still(game, is_of_village ? GameWorld({}, village_world()) : world,
                   {.firmware = options.firmware,
                    .model = options.machine.model,
                    .settings = settings,
                    .camera = engine::Teleport{views[index].camera},
                    .script = {},
                    .capture = options.pictures.has_value()},
                   instruments);
    const Measured measured{still.width, still.height, still.status.view, still.status.lanes,
                            Tally::of(still, options.machine.board)};
    return std::string(reinterpret_cast<const char*>(&measured), sizeof measured) +
           (still.frame ? encode_png(*still.frame) : "");
  };
  Results results;
  const auto collect = [&](std::size_t index, const std::string& bytes) {
    const BenchView& view = views[index];
    std::memcpy(static_cast<void*>(&results.last), bytes.data(), sizeof results.last);
    pictures.add(bytes.substr(sizeof results.last));
    if (index == 0) say(options, heading(options.machine, world.seed(), results.last));
    results.rows.push_back({view, results.last.tally});
    results.total.add(results.last.tally);
    say(options, table_row(view.name, results.last.tally, format_camera(view.camera)));
  };
  map_in_processes(views.size(), options.jobs.value_or(usable_cores()), measure, collect);
  pictures.save();
  instruments.report();
  say(options, summary(results));
  if (options.json) print_json(describe(options.machine, world.seed(), results));
  return kExitSuccess;
}

}  // namespace host
