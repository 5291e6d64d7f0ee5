// voxbeam play: the game in a window.
#include <fmt/core.h>

#include "gen/regs.hpp"
#include "host/cli/commands/commands.hpp"
#include "host/config/camera_text.hpp"
#include "host/play/player.hpp"
#include "host/play/remote.hpp"
#include "host/run/firmware.hpp"
#include "host/run/recording.hpp"
#include "host/run/screen_files.hpp"
#include "host/support/json.hpp"
#include "host/support/stop_signal.hpp"

namespace host {
namespace {

Json or_null(std::optional<double> value) { return value ? Json(*value) : Json(); }

class FirstFailure {
 public:
  // Returns whether it succeeded.
  bool attempt(const std::function<void()>& work) try {
    work();
    return true;
  } catch (const std::exception&) {
    if (!failure_) failure_ = std::current_exception();
    return false;
  }
  void rethrow() const {
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  std::exception_ptr failure_;
};

void print_report(const Player& player, const Simulation::View& view, double seconds) {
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

bool goes_on(const Options& options, const Stopwatch& stopwatch) {
  return !stop_asked() && (!options.seconds || stopwatch.seconds() < *options.seconds);
}

int play_on_board(const Options& options, const std::filesystem::path& port) {
  const Stopwatch stopwatch;
  board::Link link(port, options.timeout);
  catch_stop_signals();
  Window window;
  Remote remote(window, link, options);
  while (remote.step() && goes_on(options, stopwatch)) {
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
  const sim::Program game = load_firmware(given);
  Recording replayed = read_recording(given.script);
  WorldKeeper keeper(given, is_a_game(game), replayed.world);
  const Options options = keeper.world().with_its_seed(given);
  ScreenFiles screen(options);
  ScriptedInput input(std::move(replayed.script), options.record.has_value());
  Recorder recorder(options, keeper.world());

  catch_stop_signals();
  Window window;
  Instruments instruments(options, game);
  Simulation simulation(options, game, keeper, instruments, input);
  Player player(window, simulation, stopwatch);
  while (player.step() && goes_on(options, stopwatch)) {
  }

  // No failure costs the user an output that could still be written.
  const double seconds = stopwatch.seconds();
  FirstFailure failure;
  const bool ran = failure.attempt([&] { simulation.stop(); });
  if (ran) failure.attempt([&] { simulation.finish(); });
  failure.attempt([&] { recorder.save(input.recorded()); });
  if (ran) {
    failure.attempt([&] { screen.save(*player.view().frame); });
    failure.attempt([&] { instruments.report(); });
    if (options.json)
      failure.attempt([&] { print_report(player, simulation.last_view(), seconds); });
  }
  failure.rethrow();
  return kExitSuccess;
}

}  // namespace host
