// voxbeam play: the game in a window.
#include <fmt/core.h>

#include "gen/regs.hpp"
#include "host/camera_text.hpp"
#include "host/commands/commands.hpp"
#include "host/firmware.hpp"
#include "host/json.hpp"
#include "host/play/player.hpp"
#include "host/play/remote.hpp"
#include "host/screen_files.hpp"

namespace host {
namespace {

Json or_null(std::optional<double> value) { return value ? Json(*value) : Json(); }

void print_report(const Player& player, double seconds) {
  const Simulation::View& view = player.view();
  const engine::Camera& camera = view.status.camera;
  const auto [x, y, z] = camera.position;
  print_json({{"model", view.model},
              {"seconds", seconds},
              {"simulated_seconds", static_cast<double>(view.cycles) / regs::kCpuHz},
              {"first_picture_seconds", or_null(player.meter().first_picture())},
              {"frames_per_second", or_null(player.meter().mean())},
              {"least_frames_per_second", or_null(player.meter().least())},
              {"player", {to_blocks(x), to_blocks(y), to_blocks(z)}},
              {"yaw", to_degrees(camera.yaw)},
              {"pitch", to_degrees(camera.pitch)},
              {"settled", view.status.settled},
              {"ticks", view.play ? Json(view.play->ticks) : Json()},
              {"state_hash", view.play ? Json(format_hash(view.play->hash)) : Json()}});
}

std::string recording_heading(const Options& options) {
  const std::string start = options.world           ? options.world->filename().string()
                            : options.load_snapshot ? "--load-snapshot"
                                                    : fmt::format("--seed {}", options.seed);
  return fmt::format("# Recorded by voxbeam play {} --view {}{}\n", start, options.view,
                     options.camera ? " and a --camera" : "");
}

int play_on_board(const Options& options, const std::filesystem::path& port) {
  const Stopwatch stopwatch;
  board::Link link(port, options.timeout);
  Window window;
  Remote remote(window, link, options);
  while (remote.step()) {
    if (options.seconds && stopwatch.seconds() >= *options.seconds) break;
  }
  remote.finish();
  const std::optional<engine::Status>& status = link.status();
  if (!status) throw std::runtime_error(link.name() + ": the game never answered");
  if (!options.json) return kExitSuccess;
  const auto [x, y, z] = status->camera.position;
  print_json({{"port", link.name()},
              {"seconds", stopwatch.seconds()},
              {"player", {to_blocks(x), to_blocks(y), to_blocks(z)}},
              {"yaw", to_degrees(status->camera.yaw)},
              {"pitch", to_degrees(status->camera.pitch)}});
  return kExitSuccess;
}

}  // namespace

int play(const Options& given) {
  if (given.board) return play_on_board(given, *given.board);
  const Stopwatch stopwatch;
  GameWorld world(given, GameWorld::Use::kPlay);
  const Options options = world.with_its_seed(given);
  const sim::Program game = load_firmware(options);
  ScreenFiles screen(options);
  Tape tape(read_script(options.script), options.record.has_value());
  std::optional<OutputFile> recording;
  if (options.record) recording.emplace(*options.record);

  Window window;
  Instruments instruments(options, game);
  Simulation simulation(options, game, world, instruments, tape);
  Player player(window, simulation, stopwatch);
  while (player.step()) {
    if (options.seconds && stopwatch.seconds() >= *options.seconds) break;
  }

  const double seconds = stopwatch.seconds();
  simulation.finish();
  if (recording) recording->stage(recording_heading(options) + format_script(tape.recorded()));
  screen.save(*player.view().frame);
  if (recording) recording->commit();
  instruments.report();
  if (options.json) print_report(player, seconds);
  return kExitSuccess;
}

}  // namespace host
