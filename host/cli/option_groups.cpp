#include "host/cli/option_groups.hpp"

#include <algorithm>
#include <vector>

#include "engine/render/frame_buffers.hpp"
#include "host/config/camera_text.hpp"
#include "host/config/look_text.hpp"

namespace host {
namespace {

InstrumentOptions::From parse_from(const std::string& text) {
  using sim::Trigger;
  const std::string key = text.substr(0, text.find(':') + 1), value = text.substr(key.size());
  if (key == "pc:" && !value.empty()) return {Trigger::Kind::kPc, 0, value};
  if (key != "cycle:" && key != "frame:") {
    throw std::invalid_argument(fmt::format("'{}' is not cycle:N, frame:N or pc:PLACE", text));
  }
  return {key == "cycle:" ? Trigger::Kind::kCycle : Trigger::Kind::kFrame,
          parse_number<std::uint64_t>(value, 0),
          {}};
}

void add_view(Command& command, ViewOptions& view) {
  engine::Look& look = view.look;
  command.value("--view", "N",
                fmt::format("View distance in blocks (default {})", engine::kGreatestView),
                [&](auto& text) {
                  view.distance = parse_number(text, engine::kLeastView, engine::kGreatestView);
                });
  command.choice("--resolution", {engine::kResolutionNames.begin(), engine::kResolutionNames.end()},
                 "400x240 rays shown doubled, 800x480, or 800x480 while frames fit in a refresh",
                 [&](int index) { view.resolution = static_cast<engine::Resolution>(index); });
  command.choice("--shadows", {"on", "off"},
                 "The sun's, or a placed lamp's (default: on if it has effects)", [&](int index) {
                   view.shadows = index == 0;
                   if (index == 1) leave_out("shadows", look);
                 });
  command.value("--time", "HH:MM",
                fmt::format("The time of day (default {})", format_time(look.minute)),
                [&](auto& text) {
                  look.minute = parse_time(text);
                  view.gives_time = true;
                });
  command.value("--lamp", "eye|X,Y,Z[,REACH]", "A point light, carried or in that block",
                [&](auto& text) {
                  parse_lamp(text, look);
                  view.gives_lamp = true;
                });
  command.value("--detail", "N", "Draw from cells 2^N blocks wide, or wider (default 0)",
                [&](auto& text) { look.detail = parse_number(text, 0, 3); });
  command.value("--without", "EFFECT,...", "Switch off textures, water or other effects, or all",
                [&](auto& text) { leave_out(text, look); });
}

void require_effect(const Command& command, std::string_view option, regs::Field effect,
                    const sim::BoardModel& board) {
  if (board.has(effect)) return;
  command.refuse(option, board.name == sim::kDefaultBoard.name
                             ? "this raycaster has no effects; build it with 'make EFFECTS=1'"
                             : fmt::format("the {} has no room for that effect", board.name));
}

void fit_to_board(const Command& command, ViewOptions& view, const sim::BoardModel& board) {
  if (view.shadows.value_or(false))
    require_effect(command, "--shadows", regs::raycaster::kEffectsShadows, board);
  if (view.look.lamp != engine::Lamp::kNone)
    require_effect(command, "--lamp", regs::raycaster::kEffectsLamp, board);
  if (engine::has_room_for_native(board.ram_bytes())) return;
  if (view.resolution == engine::Resolution::kNative) {
    command.refuse("--resolution", fmt::format("the {} has memory only for half", board.name));
  }
  view.resolution = engine::Resolution::kHalf;
}

void require_one_world(const Command& command, const WorldOptions& world) {
  if (world.given_seed && world.from_snapshot) {
    command.refuse("--seed", "the snapshot has its own world");
  }
  if (world.source.path && world.from_snapshot) {
    command.refuse("--load-snapshot", "it has its own world, so leave out WORLD");
  }
  if (world.source.path && world.given_seed) {
    command.refuse("--seed", "WORLD has its own; 'voxbeam new' takes a seed");
  }
}

void choose_rtl(const Command& command, std::string_view option, MachineOptions& machine) {
  if (machine.model != "fast") return;
  if (command.gave("--model")) {
    command.refuse(option, "only the RTL has this, so leave out --model fast");
  }
  machine.model = "rtl";
}

void prepare_waves(Command& command, std::filesystem::path waves, const sim::BoardModel& board) {
  if (board.name != sim::kDefaultBoard.name) {
    command.refuse("--waves", "only the default board's model keeps its signals");
  }
  if (waves.extension() == ".gtkw") {
    command.refuse("--waves", "that is the layout's name; end this one in .fst");
  }
  command.files().outputs.push_back(waves.replace_extension(".gtkw"));
}

}  // namespace

void add_machine(Command& command, MachineOptions& machine) {
  const std::vector<std::string> models{"fast", "rtl", "mixed"};
  command.choice("--model", models,
                 fmt::format("The SystemC virtual platform, the RTL cycle by cycle, or that with a "
                             "model of the raycaster (default {})",
                             machine.model),
                 [&machine, models](int index) { machine.model = models.at(index); });
  std::vector<std::string> names(sim::kBoardModels.size());
  std::ranges::transform(sim::kBoardModels, names.begin(), &sim::BoardModel::name);
  const auto take_board = [&](int index) { machine.board = sim::kBoardModels.at(index); };
  const std::string help = fmt::format("The board to simulate (default {})", names.front());
  command.choice("--board-model", names, help, take_board).type = "NAME";
}

void add_game(Command& command, GameOptions& game) {
  WorldOptions& world = game.world;
  command.input("world", "WORLD", "A world's file, or a model", world.source.path);
  add_models(command, world.source.import);
  command.value("--seed", "N", fmt::format("The world to generate (default {})", world.seed()),
                [&](auto& text) { world.given_seed = parse_number<std::uint32_t>(text, 0); });
  add_view(command, game.view);
  command.input("--firmware", "FILE.elf", "Run this instead of the built-in game", game.firmware);

  world.once_read = [&] { command.guard_outputs(); };
  command.rule([&] {
    world.source.progress = game.instruments.progress;
    world.from_snapshot = game.instruments.load_snapshot.has_value();
    fit_to_board(command, game.view, game.machine.board);
    require_one_world(command, world);
  });
}

void add_models(Command& command, volume::Options& import, bool writes) {
  for (const auto& [name, type, help] : volume::option_help()) {
    if (name == std::string_view("at") && !writes) continue;
    const auto set = [&import, key = name](const std::string& text) { import.set(key, text); };
    command.value(fmt::format("--{}", name), type != nullptr ? type : "", help, set).group =
        "Models";
  }
}

void add_camera(Command& command, ViewOptions& view) {
  command.value("--camera", "X,Y,Z,YAW,PITCH",
                "Blocks and degrees; Y is up, and ~N is N above the surface",
                [&](auto& text) { view.camera = parse_camera(text); });
}

void add_screen(Command& command, ScreenPaths& screen, std::optional<engine::Overlay>& overlay,
                const std::string& default_overlay) {
  command.choice("--overlay", {"none", "hud", "cpu"},
                 fmt::format("The text layer (default: {})", default_overlay),
                 [&](int index) { overlay = static_cast<engine::Overlay>(index); });
  command.output("--screen", "FILE.png", "Save the last frame", screen.screen);
  command.output("--screen-text", "FILE", "Save the last frame's 100x60 characters", screen.text);
}

void add_checks(Command& command, InstrumentOptions& instruments, MachineOptions& machine) {
  command.flag("--lockstep", "Run the RTL, and stop where it first differs from the fast model",
               instruments.lockstep);
  command.output("--profile", "FILE", "Save cycles by function, cache misses, lane and SDRAM use",
                 instruments.profile);
  command.rule([&] {
    if (instruments.lockstep) choose_rtl(command, "--lockstep", machine);
  });
}

void add_instruments(Command& command, InstrumentOptions& instruments, MachineOptions& machine) {
  add_checks(command, instruments, machine);
  command.value("--gdb", "PORT", "Wait for GDB on 127.0.0.1; port 0 is any free one",
                [&](auto& text) { instruments.gdb_port = parse_number<std::uint16_t>(text, 0); });
  command.output("--trace", "FILE", "Write each instruction there, disassembled",
                 instruments.trace);
  command.output("--waves", "FILE.fst", "Run the RTL, and write its waveforms and FILE.gtkw",
                 instruments.waves);
  command.value("--from", "WHEN", "Begin those at cycle:N, frame:N, pc:0xADDRESS or pc:FUNCTION",
                [&](auto& text) { instruments.from = parse_from(text); });
  command.value("--for", "N", "End them N CPU clocks later (default for waves: 10000)",
                [&](auto& text) { instruments.for_cycles = parse_number<std::uint64_t>(text, 1); });
  command.output("--heat-map", "FILE.png",
                 "Save the passes that each pixel of the last picture takes", instruments.heat_map);
  command.input("--load-snapshot", "FILE", "Start from this state", instruments.load_snapshot);
  command.output("--save-snapshot", "FILE", "Save the state at the end", instruments.save_snapshot);
  command.output("--sound", "FILE.wav", "Save what it plays", instruments.sound);
  add_card(command, instruments.card);

  command.rule([&] {
    if (instruments.sound && !machine.board.sound) {
      command.refuse("--sound", fmt::format("the {} has no room for sound", machine.board.name));
    }
    if (instruments.card && (instruments.load_snapshot || instruments.save_snapshot)) {
      command.refuse("--sd", "not with a snapshot, which does not hold the card");
    }
    if (instruments.waves) {
      choose_rtl(command, "--waves", machine);
      prepare_waves(command, *instruments.waves, machine.board);
    }
    for (const char* option : {"--from", "--for"}) {
      if (command.gave(option) && !instruments.trace && !instruments.waves) {
        command.refuse(option, "give --trace or --waves as well");
      }
    }
  });
}

void add_card(Command& command, OptionalPath& image) {
  command.input("--sd", "IMAGE", "Put a microSD card with these contents in the slot", image);
}

void add_script(Command& command, OptionalPath& script) {
  command.input("--script", "FILE", "Recorded input to play", script);
}

void add_seconds(Command& command, std::optional<double>& seconds) {
  constexpr double kLongest = 1e6;
  command.value("--seconds", "N", "Quit after this long",
                [&](auto& text) { seconds = parse_number(text, 0.0, kLongest); });
}

void add_link(Command& command, LinkOptions& link, const std::string& help) {
  constexpr double kShortest = 0.1, kLongest = 86400;
  command.file("--board", "PORT", help, link.port, nullptr);
  command.value("--timeout", "N",
                fmt::format("Seconds to wait for an answer (default {})", link.timeout),
                [&](auto& text) { link.timeout = parse_number(text, kShortest, kLongest); });
}

void add_firmware_image(Command& command, const std::string& name, OptionalPath& firmware) {
  command.input(name, "FILE", "An ELF file or .img, instead of the built-in game", firmware);
}

}  // namespace host
