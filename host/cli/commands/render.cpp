// voxbeam render: lets streaming settle, then saves one frame as the display shows it, or a
// picture of another size.
#include <fmt/core.h>

#include "gen/regs.hpp"
#include "host/cli/commands/commands.hpp"
#include "host/cli/option_groups.hpp"
#include "host/config/camera_text.hpp"
#include "host/config/look_text.hpp"
#include "host/run/firmware.hpp"
#include "host/run/program_picture.hpp"
#include "host/run/recording.hpp"
#include "host/run/screen_files.hpp"
#include "host/run/still_frame.hpp"
#include "host/support/json.hpp"
#include "host/support/printable.hpp"
#include "host/support/stop_signal.hpp"

namespace host {
namespace {

struct RenderOptions : GameOptions {
  bool json = false;
  ScreenPaths screen;
  std::optional<PictureSize> size;
  OptionalPath pictures;
  unsigned every = 4;  // ticks from one picture to the next
  std::vector<engine::Int3> probes;
  std::string only_for_game;  // the first such option that was given
};

PictureSize parse_size(const std::string& text) {
  const auto side = [](const std::string& digits) {
    return number_within(digits, 1, engine::Tile::kLongestSide);
  };
  if (const std::size_t by = text.find_first_of("xX"); by != std::string::npos) {
    const auto width = side(text.substr(0, by)), height = side(text.substr(by + 1));
    if (width && height) return {*width, *height};
  }
  throw std::invalid_argument(fmt::format("'{}' is not WxH, with sides of 1 to {} pixels", text,
                                          engine::Tile::kLongestSide));
}

Json describe(const engine::CreatureReport& creature) {
  const auto& [x, y, z] = creature.feet;
  const std::string kind(creature.kind.begin(), std::ranges::find(creature.kind, '\0'));
  return {{"number", creature.number},
          {"kind", kind},
          {"place", {to_blocks(x), to_blocks(y), to_blocks(z)}},
          {"yaw", static_cast<std::int8_t>(creature.yaw) * 360.0 / 256},
          {"mood", creature.flees     ? "fleeing"
                   : creature.follows ? "following"
                                      : "calm"},
          {"swimming", creature.swims},
          {"tame", creature.is_tame}};
}

Json describe(const StillFrame& still, const sim::BoardModel& board) {
  const engine::Camera& camera = still.status.camera;
  const auto& [x, y, z] = camera.position;
  Json result{{"model", still.model},
              {"seed", still.seed},
              {"width", still.width},
              {"height", still.height},
              {"view_blocks", still.status.view},
              {"player", {to_blocks(x), to_blocks(y), to_blocks(z)}},
              {"yaw", to_degrees(camera.yaw)},
              {"pitch", to_degrees(camera.pitch)},
              {"chunks", still.status.chunks},
              {"hits", still.status.last_frame.hits},
              {"dimension", still.play.dimension},
              {"ticks", still.play.ticks},
              {"edits", still.edits},
              {"bodies", still.play.bodies},
              {"state_hash", format_hash(still.play.hash)},
              {"creatures", Json::array()}};
  for (const auto& creature : still.creatures) result["creatures"].push_back(describe(creature));
  if (const std::optional<TiledPicture>& picture = still.picture) {
    result["width"] = picture->size.width;
    result["height"] = picture->size.height;
    result["hits"] = picture->hits;
    result["tiles"] = picture->tiles;
  }
  if (still.model != "fast") {
    result["cycles"] = still.picture ? still.picture->cycles : still.status.last_frame.cycles;
    result["clock_hz"] = board.ray_hz;
  }
  for (const auto& [at, block, water, powered, open, light] : still.probes) {
    const auto [red, green, blue] = light.lamps;
    result["probes"].push_back(
        {{"at", {at.x, at.y, at.z}},
         {"block", block},
         {"water", water},
         {"powered", powered},
         {"light", {{"sky", light.sky}, {"red", red}, {"green", green}, {"blue", blue}}}});
    if (open) result["probes"].back()["open"] = true;
  }
  return result;
}

void print_probes(const StillFrame& still) {
  for (const auto& [at, block, water, powered, open, light] : still.probes) {
    print_now(fmt::format("{},{},{} {}, water {}{}{}, sky {}, lamps {} {} {}\n", at.x, at.y, at.z,
                          printable(block), water, powered ? ", powered" : "", open ? ", open" : "",
                          light.sky, light.lamps[0], light.lamps[1], light.lamps[2]));
  }
}

// 0001.png and so on, in a folder. They are all replaced at the end, or none is.
class Film {
 public:
  explicit Film(const OptionalPath& folder) : folder_(folder) {
    if (folder) make_folder(*folder);
  }
  void add(const std::string& png) {
    files_.emplace_back(*folder_ / fmt::format("{:04}.png", files_.size() + 1)).stage(png);
  }
  void save() {
    for (OutputFile& file : files_) file.commit();
  }

 private:
  OptionalPath folder_;
  std::list<OutputFile> files_;
};

int conclude_render() {
  if (!stop_asked()) return kExitSuccess;
  tell("interrupted: the outputs show how far it had got");
  return stop_status();
}

int render_program(const RenderOptions& options, const sim::Program& program) {
  if (!options.only_for_game.empty()) {
    throw UsageError(fmt::format("{}: {} is not the game, and chooses for itself what to draw",
                                 options.only_for_game, options.firmware.value_or("").string()));
  }
  StillPlan plan;
  plan.firmware = options.firmware;
  plan.script = read_script(options.world.script);
  plan.film_ticks = options.every;
  ScreenFiles screen(options.screen);
  Instruments instruments(options.machine, options.instruments, program);
  Film film(options.pictures);
  if (options.pictures) plan.film = [&film](const std::string& png) { film.add(png); };

  catch_stop_signals();
  ProgramRun run(instruments, options.instruments, program, true);
  screen.save(take_program_picture(run, program, plan, options.view.overlay, instruments));
  film.save();
  instruments.report();
  if (options.json) print_json({{"model", options.machine.model}, {"cpu_cycles", run.cycles()}});
  return conclude_render();
}

int render(const RenderOptions& options) {
  const sim::Program game = load_firmware(options.firmware);
  if (!is_a_game(game)) return render_program(options, game);
  Recording recording = read_recording(options.world.script);
  const GameWorld world(options.world, recording.world);
  StillPlan plan{.firmware = options.firmware,
                 .model = options.machine.model,
                 .settings = options.view.for_picture(world.seed()),
                 .camera = options.view.camera,
                 .script = std::move(recording.script),
                 .probes = options.probes,
                 .lists_creatures = options.json,
                 .size = options.size};
  ScreenPaths of_screen = options.screen;
  std::optional<OutputFile> picture_file;
  if (options.size) picture_file.emplace(std::exchange(of_screen.output, {}).value());
  ScreenFiles screen(of_screen);
  plan.capture = screen.wanted();
  Instruments instruments(options.machine, options.instruments, game);
  Film film(options.pictures);
  if (options.pictures) plan.film = [&film](const std::string& png) { film.add(png); };
  plan.film_ticks = options.every;

  catch_stop_signals();
  const StillFrame still = take_still(game, world, plan, instruments);
  if (picture_file && still.picture) {
    picture_file->stage(encode_png(still.picture->pixels, still.picture->size.width));
  }
  if (still.frame) screen.save(*still.frame);
  if (picture_file) picture_file->commit();
  film.save();
  instruments.report();
  options.json ? print_json(describe(still, options.machine.board)) : print_probes(still);
  return conclude_render();
}

}  // namespace

void add_render(Commands& commands) {
  Command& command = commands.emplace_back("render", "Let the terrain load, then save one frame",
                                           "--seed 7 --camera=0,~20,0,45,-15 -o view.png");
  RenderOptions& options = command.runs(render);
  options.instruments.keeps_card_writes = false;
  add_machine(command, options.machine);
  command.json(options.json);
  command.output("-o,--output", "OUT.png", "Where to save it", options.screen.output).required =
      true;
  command.value("--size-pixels", "WxH",
                fmt::format("A picture of that size, up to {} a side, drawn in tiles",
                            engine::Tile::kLongestSide),
                [&](auto& text) { options.size = parse_size(text); });
  add_game(command, options);
  add_camera(command, options.view);
  add_screen(command, options.screen, options.view.overlay, "none");
  command.file("--pictures", "FOLDER", "Save pictures there as the script is played",
               options.pictures, &CommandFiles::picture_folders);
  command.value("--every", "N",
                fmt::format("Ticks from one of those to the next (default {})", options.every),
                [&](auto& text) { options.every = parse_number(text, 1U, 3600U); });
  Command::Option& probe = command.value(
      "--probe", "X,Y,Z", "Report what is in that block at the end; it may be repeated",
      [&](auto& text) { options.probes.push_back(parse_block(text)); });
  probe.repeatable = true;
  add_instruments(command, options.instruments, options.machine);
  add_script(command, options.world.script);
  command.progress(options.instruments.progress);
  command.force();
  command.rule([&] {
    for (const char* option :
         {"--seed", "--camera", "--view", "--resolution", "--shadows", "--time", "--lamp",
          "--detail", "--without", "--size-pixels", "--probe"}) {
      if (options.only_for_game.empty() && command.gave(option)) options.only_for_game = option;
    }
    if (options.world.source.path) options.only_for_game = "WORLD";
    if (options.instruments.sound && !options.world.script && !options.firmware) {
      command.refuse("--sound", "give --script as well, or there is nothing to hear");
    }
    if (options.pictures && !options.world.script) {
      command.refuse("--pictures", "give --script as well");
    }
    const bool has_text =
        options.view.overlay.value_or(engine::Overlay::kNone) != engine::Overlay::kNone;
    if (options.size && has_text && !options.screen.screen && !options.screen.text) {
      command.refuse("--overlay", "a picture of --size-pixels has no text; --screen saves that");
    }
    if (command.gave("--every") && !options.pictures) {
      command.refuse("--every", "give --pictures as well");
    }
  });
}

}  // namespace host
