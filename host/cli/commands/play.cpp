// voxbeam play: the game in a window.
#include <fmt/core.h>

#include <unistd.h>

#include <algorithm>
#include <array>
#include <iostream>

#include "gen/regs.hpp"
#include "host/cli/commands/commands.hpp"
#include "host/cli/option_groups.hpp"
#include "host/config/camera_text.hpp"
#include "host/play/loudspeaker.hpp"
#include "host/play/player.hpp"
#include "host/play/remote.hpp"
#include "host/run/firmware.hpp"
#include "host/run/recording.hpp"
#include "host/run/screen_files.hpp"
#include "host/share/door.hpp"
#include "host/share/visit.hpp"
#include "host/support/json.hpp"
#include "host/support/printable.hpp"
#include "host/support/stop_signal.hpp"

namespace host {
namespace {

struct PlayOptions : GameOptions {
  bool json = false;
  ScreenPaths screen;
  std::optional<double> seconds;
  LinkOptions link;
  OptionalPath record;
  bool no_save = false;
  std::optional<share::Address> share, join;
  std::optional<std::string> code;
};

// A guest with no --code is asked for it, which keeps it out of the shell's history.
std::string guests_code(const PlayOptions& options) {
  if (options.code) return *options.code;
  if (isatty(STDIN_FILENO) != 0) std::fputs("The code: ", stderr);
  std::string code;
  std::getline(std::cin, code);
  if (!share::essence_of(code).empty()) return code;
  throw std::runtime_error(options.join.value().text() +
                           ": a guest needs the code that the owner is shown; --code gives it");
}

// Null if the player is alone, and then no socket is opened.
std::unique_ptr<share::Relay> open_relay(const PlayOptions& options) {
  if (options.share) return std::make_unique<share::Door>(*options.share, options.code);
  if (options.join) return std::make_unique<share::Visit>(*options.join, guests_code(options));
  return nullptr;
}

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
              {"players", 1 + view.most_others},
              {"ticks", view.play ? Json(view.play->ticks) : Json()},
              {"state_hash", view.play ? Json(format_hash(view.play->hash)) : Json()}});
}

bool goes_on(const PlayOptions& options, const Stopwatch& stopwatch) {
  return !stop_asked() && (!options.seconds || stopwatch.seconds() < *options.seconds);
}

int play_on_board(const PlayOptions& options, const std::filesystem::path& port) {
  const Stopwatch stopwatch;
  board::Link link(port, options.link.timeout);
  std::optional<board::LentWorld> world;
  if (options.world.source.path) world.emplace(options.world.source);
  const std::unique_ptr<share::Relay> relay = open_relay(options);
  catch_stop_signals();
  Window window;
  Remote remote(window, link, options.view, options.world.seed(), world ? &*world : nullptr,
                relay.get());
  while (remote.step() && goes_on(options, stopwatch)) {
  }
  remote.finish();
  if (world) world->close();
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

// Those that a replay of the recording needs too.
std::string arguments_of(const PlayOptions& options, const GameWorld& world) {
  const OptionalPath& file = options.world.source.path;
  const std::string start = file                          ? printable(file->filename().string())
                            : options.world.from_snapshot ? "--load-snapshot"
                                                          : fmt::format("--seed {}", world.seed());
  return fmt::format("{} --view {}{}", start, options.view.distance.value_or(engine::kGreatestView),
                     options.view.camera ? " and a --camera" : "");
}

int play(const PlayOptions& options) {
  if (options.link.port) return play_on_board(options, *options.link.port);
  const Stopwatch stopwatch;
  const sim::Program game = load_firmware(options.firmware);
  Recording replayed = read_recording(options.world.script);
  WorldKeeper keeper(options.world, !options.no_save, is_a_game(game), replayed.world);
  ScreenFiles screen(options.screen);
  ScriptedInput input(std::move(replayed.script), options.record.has_value());
  Recorder recorder(options.record, arguments_of(options, keeper.world()), keeper.world(),
                    keeper.saves());
  if ((options.share || options.join) && !is_a_game(game)) {
    throw UsageError("--firmware: only the game has a world to share");
  }
  const std::unique_ptr<share::Relay> relay = open_relay(options);

  catch_stop_signals();
  Window window;
  Loudspeaker loudspeaker;
  Instruments instruments(options.machine, options.instruments, game);
  instruments.share_sound_with([&](sim::SoundSample sample) { loudspeaker.play(sample); });
  Simulation simulation(options.view, game, keeper, instruments, input, relay.get());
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

void refuse_what_a_board_lacks(const Command& command, const PlayOptions& options) {
  constexpr std::array kForBoards = {"--board",   "--seed",   "--view",    "--resolution",
                                     "--shadows", "--camera", "--overlay", "--seconds",
                                     "--json",    "--time",   "--lamp",    "--detail",
                                     "--without", "--share",  "--join",    "--code"};
  for (const std::string& option : command.given()) {
    if (std::ranges::count(kForBoards, option) != 0) continue;
    const auto declared = std::ranges::find(command.options(), option, &Command::Option::name);
    const bool is_for_models = declared != command.options().end() && declared->group == "Models";
    if (options.world.source.path && (option == "world" || is_for_models)) continue;
    command.refuse(option, "not with --board, which has only what a board has");
  }
}

// The others do not wait, so this machine must keep up with the clock.
void refuse_what_company_rules_out(const Command& command, PlayOptions& options) {
  if (options.code && !options.share && !options.join) {
    command.refuse("--code", "give --share or --join as well");
  }
  if (!options.share && !options.join) return;
  if (options.share && options.join) command.refuse("--join", "not with --share");
  if (options.machine.model != "fast")
    command.refuse("--model", "only the fast one keeps up with other players");
  for (const char* option : {"--record", "--load-snapshot", "--save-snapshot"}) {
    if (command.gave(option))
      command.refuse(option, "not in a shared world, which others change too");
  }
  if (!options.join) return;
  if (options.join->port == 0) command.refuse("--join", "the port is 0");
  if (options.world.source.path)
    command.refuse("WORLD", "not with --join, which plays in the owner's");
  if (command.gave("--seed"))
    command.refuse("--seed", "not with --join, which plays in the owner's world");
  options.no_save = true;
}

void add_company(Command& command, PlayOptions& options) {
  command.value("--share", "ADDRESS:PORT", "Let up to three guests in, by that address of this PC",
                [&](auto& text) { options.share = share::Address::parse(text); });
  command.value("--join", "ADDRESS:PORT", "Play in the world that is shared there",
                [&](auto& text) { options.join = share::Address::parse(text); });
  command.value("--code", "CODE", "What a guest must know (default: a random one, which is shown)",
                [&](auto& text) {
                  if (share::essence_of(text).empty()) throw std::invalid_argument("it is empty");
                  options.code = text;
                });
}

}  // namespace

void add_play(Commands& commands) {
  Command& command =
      commands.emplace_back("play", "Play the game in a window; F1 lists the keys", "--seed 7");
  PlayOptions& options = command.runs(play);
  command.rule([&] {
    if (options.link.port) refuse_what_a_board_lacks(command, options);
    refuse_what_company_rules_out(command, options);
    options.instruments.keeps_card_writes = !options.no_save;
  });
  add_machine(command, options.machine);
  command.json(options.json);
  add_game(command, options);
  add_camera(command, options.view);
  add_screen(command, options.screen, options.view.overlay, "hud");
  add_seconds(command, options.seconds);
  command.file("--board", "PORT", "Lend the keyboard, the mouse and any WORLD to the board there",
               options.link.port, nullptr);
  add_company(command, options);
  command.output("--record", "FILE", "Save all input as a script", options.record);
  command.flag("--no-save", "Keep nothing that is built", options.no_save);
  add_instruments(command, options.instruments, options.machine);
  add_script(command, options.world.script);
  command.force();
}

}  // namespace host
