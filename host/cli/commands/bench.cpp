// voxbeam bench: its options. The work is in host/cli/benchmarks.
#include "host/cli/commands/bench.hpp"

#include <fmt/core.h>

#include "engine/simulation/update_queue.hpp"
#include "host/cli/commands/commands.hpp"

namespace host {
namespace {

void choose_benchmark(const Command& command, BenchOptions& options) {
  for (const char* option : {"--flight", "--pictures", "--lockstep", "--profile"}) {
    if (options.bodies && command.gave(option)) command.refuse(option, "not with --bodies");
    if (options.changes && command.gave(option)) command.refuse(option, "not with --changes");
    if (options.busy && command.gave(option)) command.refuse(option, "not with --busy");
  }
  if (options.busy && (options.bodies || options.changes || options.world.source.path ||
                       options.world.given_seed)) {
    command.refuse("--busy", "it has a world of its own, and is a benchmark by itself");
  }
  for (const char* option : {"--flight", "--pictures", "--lockstep", "--profile", "--bodies",
                             "--changes", "--busy", "--model", "--firmware"}) {
    if (options.search && command.gave(option)) command.refuse(option, "not with --search");
  }
  for (const char* option : {"--flight", "--pictures", "--lockstep", "--profile", "--bodies",
                             "--changes", "--busy", "--search"}) {
    if (options.moving && command.gave(option)) command.refuse(option, "not with --moving");
    if (options.herd && command.gave(option)) command.refuse(option, "not with --herd");
  }
  if (options.moving && options.herd) command.refuse("--herd", "not with --moving");
  if (options.search && options.world.source.path) {
    command.refuse("--search", "it looks through the default terrain, and takes no world");
  }
  if (options.search) options.machine.model = "fast";
  for (const char* option :
       {"--flight", "--bodies", "--changes", "--busy", "--search", "--moving", "--herd"}) {
    if (!command.gave(option)) continue;
    if (options.jobs) command.refuse("--jobs", fmt::format("not with {}", option));
    if (options.machine.model == "mixed") command.refuse(option, "not with --model mixed");
  }
  if (options.instruments.lockstep || options.instruments.profile) {
    if (options.jobs > 1U) command.refuse("--jobs", "--lockstep and --profile take views in turn");
    options.jobs = 1;
  }
  if (options.bodies && options.changes) command.refuse("--changes", "not with --bodies");
  if (options.flight) {
    if (options.pictures || options.instruments.lockstep ||
        (command.gave("--model") && options.machine.model != "fast")) {
      command.refuse("--flight", "it runs on the fast model, and saves no pictures");
    }
    options.machine.model = "fast";
  } else if (options.view.camera && !options.moving && !options.herd) {
    command.refuse("--camera", "give --flight as well; the views have their own");
  }
}

}  // namespace

void add_bench(Commands& commands) {
  Command& command =
      commands.emplace_back("bench", "Count rays a second over the benchmark's views",
                            "--seed 7 --resolution half --json");
  BenchOptions& options = command.runs(run_benchmark);
  options.machine.model = "rtl";
  add_machine(command, options.machine);
  command.json(options.json);
  add_game(command, options);
  command.file("--pictures", "FOLDER", "Save each view there as a PNG", options.pictures,
               &CommandFiles::picture_folders);
  command.value("--jobs", "N", "Views at once (default: one for each core)",
                [&](auto& text) { options.jobs = parse_number(text, 1U, 1024U); });
  command.value("--flight", "BLOCKS", "Instead, time a cold start and a flight on the fast model",
                [&](auto& text) { options.flight = parse_number(text, 1U, 1'000'000U); });
  command.flag("--moving",
               "Instead, time frames in flight among 64 boxes, the CPU's share included",
               options.moving);
  command.flag("--herd", "Instead, time frames with 22 animals following the player", options.herd);
  command.flag("--bodies", "Instead, time the game's ticks with 64 or more bodies moving",
               options.bodies);
  command.flag("--busy", "Instead, time a broken dam, a falling tree and a clock, all at once",
               options.busy);
  command.value(
      "--changes", "CELLS", "Instead, time a minute in which so many change in each tick",
      [&](auto& text) { options.changes = parse_number(text, 1, engine::UpdateQueue::kBudget); });
  command.value("--search", "CAMERAS", "Instead, find the slowest of so many views in four worlds",
                [&](auto& text) { options.search = parse_number(text, 1U, 1'000'000U); });
  add_camera(command, options.view);
  add_checks(command, options.instruments, options.machine);
  command.progress(options.instruments.progress);
  command.force();
  command.rule([&] { choose_benchmark(command, options); });
}

}  // namespace host
