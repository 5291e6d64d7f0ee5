// The commands and their options. No other source includes CLI11, which is slow to compile.
#include "host/cli/command_line.hpp"

#include "host/cli/command_builder.hpp"
#include "host/cli/commands/commands.hpp"

namespace host {
namespace {

constexpr double kLongestPlay = 1e6;  // seconds

void add_commands(CLI::App& app, Invocation& invocation) {
  Options& o = invocation.options;

  Command(app, invocation, "play", play, "Play the game in a window; F1 lists the keys")
      .game()
      .camera()
      .screen("hud")
      .value("--seconds", "N", "Quit after this long",
             [&o](auto& text) { o.seconds = parse_number(text, 0.0, kLongestPlay); })
      .file("--board", "PORT", "Lend the keyboard and mouse to the board there", o.board)
      .file("--record", "FILE", "Save all input as a script", o.record)
      .flag("--no-save", "Keep nothing that is built", o.no_save)
      .instruments()
      .force()
      .example("--seed 7");

  Command(app, invocation, "render", render, "Let the terrain load, then save one frame")
      .file("-o,--output", "OUT.png", "Where to save it", o.output)
      .required()
      .game()
      .camera()
      .screen("none")
      .file("--pictures", "FOLDER", "Save pictures there as the script is played", o.pictures)
      .value("--every", "N",
             fmt::format("Ticks from one of those to the next (default {})", o.every),
             [&o](auto& text) { o.every = parse_number(text, 1U, 3600U); })
      .value("--probe", "X,Y,Z", "Report what is in that block at the end; it may be repeated",
             [&o](auto& text) { o.probes.push_back(parse_block(text)); })
      .repeatable()
      .instruments()
      .progress()
      .force()
      .example("--seed 7 --camera=0,~20,0,45,-15 -o view.png");

  Command(app, invocation, "bench", bench, "Count rays a second over the benchmark's views", "rtl")
      .game()
      .file("--pictures", "FOLDER", "Save each view there as a PNG", o.pictures)
      .value("--flight", "BLOCKS", "Instead, time a cold start and a flight on the fast model",
             [&o](auto& text) { o.flight = parse_number(text, 1U, 1'000'000U); })
      .flag("--bodies", "Instead, time the game's ticks with 64 or more bodies moving", o.bodies)
      .camera()
      .checks()
      .progress()
      .force()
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
      .force()
      .example("crash.elf --max-cycles 100000 --overlay cpu --screen registers.png");

  Command(app, invocation, "new", new_world, "Create a world's file", kNoModel)
      .file("world", "WORLD", "Its name, usually ending in .vxb", o.world)
      .required()
      .creation()
      .example("home.vxb --seed 7");

  Command(app, invocation, "worlds", worlds, "List the worlds that play has made", kNoModel)
      .example("--json");

  Command(app, invocation, "convert", convert, "Convert a model, a scene or a world", kNoModel)
      .file("input", "IN", "MagicaVoxel, Minecraft, a mesh, a CSG scene or a world", o.world)
      .required()
      .file("output,-o,--output", "OUT", "A name that ends in .vxb or .vox", o.output)
      .required()
      .models(true)
      .progress()
      .force()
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
      .force("Even if the board has edits that were never pulled")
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
      .force("Even over edits that were never pulled, or with no room for both worlds")
      .board()
      .progress()
      .example("home.vxb");

  Command(app, invocation, "pull", pull, "Copy a board's world to a file", kNoModel)
      .file("world", "WORLD", "The new file", o.world)
      .required()
      .force("Replace a file that exists")
      .board()
      .progress()
      .example("home.vxb --board /dev/ttyUSB0");

  Command(app, invocation, "screenshot", screenshot, "Save what a board shows", kNoModel)
      .file("-o,--output", "OUT.png", "Where to save it", o.output)
      .required()
      .file("--screen-text", "FILE", "Save its 100x60 characters", o.screen_text)
      .board()
      .progress()
      .force()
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
      .force("Let WORLD replace the one that the flash holds")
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
