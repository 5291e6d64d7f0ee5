// The only file that includes CLI11, which is slow to compile.
#include "host/command_line.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <array>
#include <charconv>
#include <functional>
#include <limits>
#include <string>
#include <utility>
#include <vector>

#include "host/camera_text.hpp"
#include "host/commands/commands.hpp"
#include "host/look_text.hpp"

namespace host {
namespace {

// CLI11's own conversion would wrap negative numbers and read 010 as octal.
template <typename Number>
Number parse_number(const std::string& text, Number least,
                    Number greatest = std::numeric_limits<Number>::max()) {
  Number value{};
  const char* const end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, value);
  if (error == std::errc{} && stop == end && value >= least && value <= greatest) return value;
  throw std::invalid_argument(fmt::format("'{}' is not a {}number from {} to {}", text,
                                          std::is_integral_v<Number> ? "whole " : "", least,
                                          greatest));
}

Options::From parse_from(const std::string& text) {
  using Kind = sim::Trigger::Kind;
  const std::string key = text.substr(0, text.find(':') + 1), value = text.substr(key.size());
  if (key == "pc:" && !value.empty()) return {Kind::kPc, 0, value};
  if (key != "cycle:" && key != "frame:") {
    throw std::invalid_argument(fmt::format("'{}' is not cycle:N, frame:N or pc:PLACE", text));
  }
  return {key == "cycle:" ? Kind::kCycle : Kind::kFrame, parse_number<std::uint64_t>(value, 0), {}};
}

// The rules that join several options.
void reconcile(const CLI::App& command, Options& options) {
  const auto given = [&](const std::string& name) {
    const CLI::Option* option = command.get_option_no_throw(name);
    return option != nullptr && option->count() != 0;
  };
  if (command.get_name() == "play" && options.board) {
    constexpr std::array kForBoards = {"--board",      "--seed",    "--view",
                                       "--resolution", "--shadows", "--camera",
                                       "--overlay",    "--seconds", "--json"};
    for (const CLI::Option* option : command.parse_order()) {
      if (std::ranges::count(kForBoards, option->get_name()) != 0) continue;
      throw CLI::ValidationError(option->get_name(),
                                 "not with --board, which plays what the board holds");
    }
  }
  for (const char* name : {"--lockstep", "--waves"}) {
    if (!given(name)) continue;
    if (given("--model") && options.model != "rtl") {
      throw CLI::ValidationError(name, "only the RTL has this, so leave out --model fast");
    }
    options.model = "rtl";
  }
  if (options.flight) {
    if (given("--pictures") || given("--lockstep") ||
        (given("--model") && options.model != "fast")) {
      throw CLI::ValidationError("--flight", "it runs on the fast model, and saves no pictures");
    }
    options.model = "fast";
  } else if (command.get_name() == "bench" && options.camera) {
    throw CLI::ValidationError("--camera", "give --flight as well; the views have their own");
  }
  for (const char* name : {"--from", "--for"}) {
    if (given(name) && !options.trace && !options.waves) {
      throw CLI::ValidationError(name, "give --trace or --waves as well");
    }
  }
  if (options.waves && options.waves->extension() == ".gtkw") {
    throw CLI::ValidationError("--waves", "that is the layout's name; end this one in .fst");
  }
  // The window shows its own.
  if (command.get_option_no_throw("--progress") != nullptr && isatty(STDERR_FILENO) != 0) {
    options.progress = true;
  }
  if (given("--seed") && options.load_snapshot) {
    throw CLI::ValidationError("--seed", "the snapshot has its own world");
  }
  if (given("world") && options.load_snapshot) {
    throw CLI::ValidationError("--load-snapshot", "it has its own world, so leave out WORLD");
  }
  if (given("world") && given("--seed") && !options.new_seed) {
    throw CLI::ValidationError("--seed", "WORLD has its own; 'voxbeam new' takes a seed");
  }
}

constexpr double kLongestPlay = 1e6;  // seconds

// For a command that runs no machine.
constexpr const char* kNoModel = "";

// Declares one command's options. Each method adds one option or a group of them.
class Command {
 public:
  Command(CLI::App& app, Invocation& invocation, const std::string& name,
          int (*function)(const Options&), const std::string& description,
          const std::string& default_model = "fast")
      : app_(*app.add_subcommand(name, description)), options_(invocation.options) {
    app_.preparse_callback(
        [&o = options_, default_model](std::size_t) { o.model = default_model; });
    app_.callback([&command = app_, &invocation, function] {
      reconcile(command, invocation.options);
      invocation.command = function;
    });
    if (default_model != kNoModel) {
      choice("--model", {"fast", "rtl"},
             fmt::format("The SystemC virtual platform, or the RTL cycle by cycle (default {})",
                         default_model),
             [&o = options_](int index) { o.model = index == 0 ? "fast" : "rtl"; });
    }
    app_.add_flag("--json", options_.json, "Print the results as one JSON object");
  }

  Command& game() {
    file("world", "WORLD", "A world's file, or a model. Only a world's edits are saved",
         options_.world);
    models();
    value("--seed", "N", fmt::format("The world to generate (default {})", options_.seed),
          [&o = options_](auto& text) { o.seed = parse_number<std::uint32_t>(text, 0); });
    value("--view", "N", fmt::format("View distance in blocks (default {})", options_.view),
          [&o = options_](auto& text) {
            o.view = parse_number(text, engine::kLeastView, engine::kGreatestView);
          });
    choice("--resolution", {"half", "native"}, "400x240 rays shown doubled, or 800x480",
           [&o = options_](int index) { o.native = index == 1; });
    look();
    return file("--firmware", "FILE.elf", "Run this instead of the built-in game",
                options_.firmware);
  }

  // For a command that reads models. Only one that writes them can place them.
  Command& models(bool writes = false) {
    for (const auto& [name, type, help] : volume::option_help()) {
      if (name == std::string_view("at") && !writes) continue;
      const auto set = [&o = options_, key = name](const std::string& text) {
        o.import.set(key, text);
      };
      if (type == nullptr)
        last_ = app_.add_flag_callback(
            fmt::format("--{}", name), [set] { set("on"); }, help);
      if (type != nullptr) value(fmt::format("--{}", name), type, help, set);
      last_->group("Models");
    }
    return *this;
  }

  // For a command that makes a world's file.
  Command& creation(const std::string& when = "") {
    value("--seed", "N", fmt::format("The terrain's seed{} (default {})", when, options_.seed),
          [&o = options_](auto& text) { o.new_seed = parse_number<std::uint32_t>(text, 0); });
    file("--config", "FILE.toml", "The terrain's settings" + when, options_.config);
    app_.add_flag("--force", options_.force, "Replace a file that exists");
    return *this;
  }

  Command& camera() {
    value("--camera", "X,Y,Z,YAW,PITCH",
          "Blocks and degrees; Y is up, and ~N is N above the surface",
          [&o = options_](auto& text) { o.camera = parse_camera(text); });
    return *this;
  }

  Command& screen(const std::string& default_overlay) {
    choice("--overlay", {"none", "hud", "cpu"},
           fmt::format("The text layer (default: {})", default_overlay),
           [&o = options_](int index) { o.overlay = static_cast<engine::Overlay>(index); });
    file("--screen", "FILE.png", "Save the last frame", options_.screen);
    return file("--screen-text", "FILE", "Save the last frame's 100x60 characters",
                options_.screen_text);
  }

  // The instruments that can follow any number of machines.
  Command& checks() {
    app_.add_flag("--lockstep", options_.lockstep,
                  "Run the RTL, and stop where it first differs from the fast model");
    return file("--profile", "FILE", "Save cycles by function, cache misses, lane and SDRAM use",
                options_.profile);
  }

  Command& instruments() {
    checks();
    value("--gdb", "PORT", "Wait for GDB on 127.0.0.1; port 0 is any free one",
          [&o = options_](auto& text) { o.gdb_port = parse_number<std::uint16_t>(text, 0); });
    file("--trace", "FILE", "Write each instruction there, disassembled", options_.trace);
    file("--waves", "FILE.fst", "Run the RTL, and write its waveforms and FILE.gtkw",
         options_.waves);
    value("--from", "WHEN", "Begin those at cycle:N, frame:N, pc:0xADDRESS or pc:FUNCTION",
          [&o = options_](auto& text) { o.from = parse_from(text); });
    value("--for", "N", "End them N CPU clocks later (default for waves: 10000)",
          [&o = options_](auto& text) { o.for_cycles = parse_number<std::uint64_t>(text, 1); });
    file("--heat-map", "FILE.png", "Save the passes that each pixel of the last picture takes",
         options_.heat_map);
    file("--load-snapshot", "FILE", "Start from this state", options_.load_snapshot);
    file("--save-snapshot", "FILE", "Save the state at the end", options_.save_snapshot);
    return file("--script", "FILE", "Recorded input to play", options_.script);
  }

  Command& board(const std::string& help = "Its serial port (default: the only ULX3S's)") {
    constexpr double kShortest = 0.1, kLongest = 86400;
    file("--board", "PORT", help, options_.board);
    return value(
        "--timeout", "N",
        fmt::format("Seconds to wait for an answer (default {})", options_.timeout),
        [&o = options_](auto& text) { o.timeout = parse_number(text, kShortest, kLongest); });
  }

  Command& programmer() {
    file("bitstream", "BITSTREAM", "A .bit file, or an installed one: ulx3s-85f, ulx3s-25f",
         options_.bitstream);
    required();
    value("--programmer", "COMMAND", fmt::format("Default: '{}'", options_.programmer),
          [&o = options_](auto& text) { o.programmer = text; });
    return firmware("--firmware");
  }

  Command& firmware(const std::string& name) {
    return file(name, "FILE", "An ELF file or .img, instead of the built-in game",
                options_.firmware);
  }

  Command& flag(const std::string& name, const std::string& help, bool& given) {
    app_.add_flag(name, given, help);
    return *this;
  }

  // For a command that has no results.
  Command& without_json() {
    app_.remove_option(app_.get_option("--json"));
    return *this;
  }

  Command& progress() {
    app_.add_flag("--progress", options_.progress,
                  "Report progress even if standard error is not a terminal");
    return *this;
  }

  Command& file(const std::string& name, const std::string& type, const std::string& help,
                OptionalPath& path) {
    value(name, type, help, [&path](auto& text) {
      if (text.empty()) throw std::invalid_argument("the file's name is empty");
      path = text;
    });
    return *this;
  }

  // `take` throws std::invalid_argument to refuse the value.
  Command& value(const std::string& name, const std::string& type, const std::string& help,
                 const std::function<void(const std::string&)>& take) {
    const auto checked = [name, take](const std::string& text) {
      try {
        take(text);
      } catch (const std::invalid_argument& error) {
        throw CLI::ValidationError(name, error.what());
      }
    };
    last_ = app_.add_option_function<std::string>(name, checked, help)->type_name(type);
    return *this;
  }

  // Applies to the option added last.
  Command& required() {
    last_->required();
    return *this;
  }

  void example(const std::string& arguments) {
    app_.footer(fmt::format("Example:\n  voxbeam {} {}", app_.get_name(), arguments));
  }

 private:
  void look() {
    engine::Look& look = options_.look;
    choice("--shadows", {"on", "off"},
           "The sun's, or a placed lamp's (default: on if it has effects)",
           [&look](int index) { index == 0 ? require_effects() : leave_out("shadows", look); });
    value("--time", "HH:MM", fmt::format("The time of day (default {})", format_time(look.minute)),
          [&look](auto& text) { look.minute = parse_time(text); });
    value("--lamp", "eye|X,Y,Z[,REACH]", "A point light, carried or in that block",
          [&look](auto& text) {
            parse_lamp(text, look);
            if (look.lamp != engine::Lamp::kNone) require_effects();
          });
    value("--detail", "N", "Draw from cells 2^N blocks wide, or wider (default 0)",
          [&look](auto& text) { look.detail = parse_number(text, 0, 3); });
    value("--without", "EFFECT,...", "Switch off textures, water or other effects, or all",
          [&look](auto& text) { leave_out(text, look); });
  }

  void choice(const std::string& name, const std::vector<std::string>& words,
              const std::string& help, const std::function<void(int)>& take) {
    std::string listed;
    for (const std::string& word : words) listed += (listed.empty() ? "" : "|") + word;
    value(name, listed, help, [=](const std::string& text) {
      const auto word = std::ranges::find(words, text);
      if (word == words.end()) {
        throw std::invalid_argument(fmt::format("'{}' is not one of {}", text, listed));
      }
      take(static_cast<int>(word - words.begin()));
    });
  }

  CLI::App& app_;
  Options& options_;
  CLI::Option* last_ = nullptr;
};

void add_commands(CLI::App& app, Invocation& invocation) {
  Options& o = invocation.options;

  Command(app, invocation, "play", play, "Fly over the world in a window; F1 lists the keys")
      .game()
      .camera()
      .screen("hud")
      .value("--seconds", "N", "Quit after this long",
             [&o](auto& text) { o.seconds = parse_number(text, 0.0, kLongestPlay); })
      .file("--board", "PORT", "Lend the keyboard and mouse to the board there", o.board)
      .file("--record", "FILE", "Save all input as a script", o.record)
      .instruments()
      .example("--seed 7");

  Command(app, invocation, "render", render, "Let the terrain load, then save one frame")
      .file("-o,--output", "OUT.png", "Where to save it", o.output)
      .required()
      .game()
      .camera()
      .screen("none")
      .instruments()
      .progress()
      .example("--seed 7 --camera=0,~20,0,45,-15 -o view.png");

  Command(app, invocation, "bench", bench, "Count rays a second over the benchmark's views", "rtl")
      .game()
      .file("--pictures", "FOLDER", "Save each view there as a PNG", o.pictures)
      .value("--flight", "BLOCKS", "Instead, time a cold start and a flight on the fast model",
             [&o](auto& text) { o.flight = parse_number(text, 1U, 1'000'000U); })
      .camera()
      .checks()
      .progress()
      .example("--seed 7 --resolution half --json");

  Command(app, invocation, "exec", exec, "Run a bare-metal RV32IM program")
      .file("program", "PROGRAM.elf", "Its UART goes to standard output", o.program)
      .required()
      .value("--max-cycles", "N", "Stop after N CPU clocks, with exit status 124",
             [&o](auto& text) { o.max_cycles = parse_number<std::uint64_t>(text, 0); })
      .file("--input", "FILE", "Send these bytes to the UART", o.uart_input)
      .screen("as the program leaves it")
      .instruments()
      .progress()
      .example("crash.elf --max-cycles 100000 --overlay cpu --screen registers.png");

  Command(app, invocation, "new", new_world, "Create a world's file", kNoModel)
      .file("world", "WORLD", "Its name, usually ending in .vxb", o.world)
      .required()
      .creation()
      .example("home.vxb --seed 7");

  Command(app, invocation, "convert", convert, "Convert a model, a scene or a world", kNoModel)
      .file("input", "IN", "MagicaVoxel, Minecraft, a mesh, a CSG scene or a world", o.world)
      .required()
      .file("output,-o,--output", "OUT", "A name that ends in .vxb or .vox", o.output)
      .required()
      .models(true)
      .progress()
      .example("castle.vox castle.vxb");

  Command(app, invocation, "info", info, "Check a file and describe it", kNoModel)
      .file("file", "FILE", "A world, or anything that convert reads", o.world)
      .required()
      .models()
      .example("home.vxb --json");

  Command(app, invocation, "recover", recover, "Copy what is intact in a damaged world", kNoModel)
      .file("world", "WORLD", "The damaged file, which is left as it is", o.world)
      .required()
      .file("output,-o,--output", "OUT.vxb", "The new file", o.output)
      .required()
      .creation(", if the world has lost its own")
      .example("home.vxb rescued.vxb");
}

void add_board_commands(CLI::App& app, Invocation& invocation) {
  Options& o = invocation.options;

  Command(app, invocation, "flash", flash, "Write a board's bitstream and firmware", kNoModel)
      .without_json()
      .programmer()
      .file("--world", "WORLD", "Replace the board's world with this one", o.world)
      .example("ulx3s-85f --world home.vxb");

  Command(app, invocation, "load", load, "Run them on a board, and write neither", kNoModel)
      .without_json()
      .programmer()
      .board()
      .progress()
      .example("build/ulx3s-25f/voxbeam.bit");

  Command(app, invocation, "upload", upload, "Replace a board's firmware", kNoModel)
      .firmware("firmware")
      .flag("--ram", "Run it until the next reset, and keep the one in the flash", o.to_ram)
      .board()
      .progress()
      .example("build/firmware/game.elf");

  Command(app, invocation, "push", push, "Replace a board's world", kNoModel)
      .file("world", "WORLD", "The world's file", o.world)
      .required()
      .flag("--force", "Erase the old world first if there is no room for both", o.force)
      .board()
      .progress()
      .example("home.vxb");

  Command(app, invocation, "pull", pull, "Copy a board's world to a file", kNoModel)
      .file("world", "WORLD", "The new file", o.world)
      .required()
      .flag("--force", "Replace a file that exists", o.force)
      .board()
      .progress()
      .example("home.vxb --board /dev/ttyUSB0");

  Command(app, invocation, "screenshot", screenshot, "Save what a board shows", kNoModel)
      .file("-o,--output", "OUT.png", "Where to save it", o.output)
      .required()
      .file("--screen-text", "FILE", "Save its 100x60 characters", o.screen_text)
      .board()
      .progress()
      .example("-o board.png");

  Command(app, invocation, "registers", registers, "Print a board's registers", kNoModel)
      .board()
      .example("--json");

  Command(app, invocation, "doctor", doctor, "Check tools, USB permissions and ports", kNoModel)
      .board("Also ask the board on this port how it is")
      .example("--board /dev/ttyUSB0");

  Command(app, invocation, "serve", serve, "Simulate a board behind a pseudo-terminal")
      .without_json()
      .file("world", "WORLD", "Begin with a copy of this world in the flash", o.world)
      .firmware("--firmware")
      .file("--flash", "FILE", "Keep the whole flash chip there between runs", o.flash_file)
      .value("--seconds", "N", "Quit after this long",
             [&o](auto& text) { o.seconds = parse_number(text, 0.0, kLongestPlay); })
      .example("--model rtl");
}

// CLI11 reports what is missing before what it did not understand, which is usually the cause.
std::string explain(const CLI::App& app, const CLI::ParseError& error) {
  const auto commands = app.get_subcommands();
  const auto unknown = app.remaining(true);
  std::string cause = error.what();
  if (!unknown.empty() && dynamic_cast<const CLI::ValidationError*>(&error) == nullptr) {
    const std::string& word = unknown.front();
    const char* const other = commands.empty() ? "unknown command" : "unexpected argument";
    cause = fmt::format("{} '{}'", word.starts_with('-') ? "unknown option" : other, word);
  } else if (commands.empty()) {
    cause = "give a command: play, render, new or another";
  }
  return fmt::format("{} (see 'voxbeam {}--help')", cause,
                     commands.empty() ? "" : commands.front()->get_name() + " ");
}

}  // namespace

Invocation parse_command_line(int argc, const char* const* argv) {
  constexpr std::size_t kHelpColumn = 32;
  Invocation invocation;
  CLI::App app("A voxel game console in one FPGA, and its simulators.", "voxbeam");
  app.get_formatter()->column_width(kHelpColumn);
  app.get_formatter()->label("SUBCOMMAND", "COMMAND");
  app.set_version_flag("--version", "voxbeam " VOXBEAM_VERSION);
  app.require_subcommand(1);
  app.group("Commands");
  add_commands(app, invocation);
  add_board_commands(app, invocation);
  app.footer("Exit status: 0 success, 1 bad input or failure, 2 wrong usage.");

  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    app.exit(request);
    return {};
  } catch (const CLI::ParseError& error) {
    throw UsageError(explain(app, error));
  }
  return invocation;
}

}  // namespace host
