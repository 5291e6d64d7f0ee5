// The only file that includes CLI11, which is slow to compile.
#include "host/command_line.hpp"

#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <charconv>
#include <functional>
#include <limits>
#include <string>
#include <utility>
#include <vector>

#include "host/commands/commands.hpp"
#include "host/session.hpp"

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

// Declares one command's options. Each method adds one option or a group of them.
class Command {
 public:
  Command(CLI::App& app, Invocation& invocation, const std::string& name,
          int (*function)(const Options&), const std::string& description,
          const std::string& default_model = "fast")
      : app_(*app.add_subcommand(name, description)), options_(invocation.options) {
    app_.preparse_callback(
        [&o = options_, default_model](std::size_t) { o.model = default_model; });
    app_.callback([&invocation, function] { invocation.command = function; });
    choice("--model", {"fast", "rtl"},
           fmt::format("The SystemC virtual platform, or the RTL cycle by cycle (default {})",
                       default_model),
           [&o = options_](int index) { o.model = index == 0 ? "fast" : "rtl"; });
    app_.add_flag("--json", options_.json, "Print the results as one JSON object");
  }

  Command& game() {
    value("--seed", "N", fmt::format("The world to generate (default {})", options_.seed),
          [&o = options_](auto& text) { o.seed = parse_number<std::uint32_t>(text, 0); });
    value("--view", "N", fmt::format("View distance in blocks (default {})", options_.view),
          [&o = options_](auto& text) {
            o.view = parse_number(text, engine::kLeastView, engine::kGreatestView);
          });
    choice("--resolution", {"half", "native"}, "400x240 rays shown doubled, or 800x480",
           [&o = options_](int index) { o.native = index == 1; });
    choice("--shadows", {"on", "off"}, "This raycaster casts none, so only 'off' is accepted",
           [](int index) {
             if (index == 0) throw std::invalid_argument("this raycaster casts no shadows");
           });
    return file("--firmware", "FILE.elf", "Run this instead of the built-in game",
                options_.firmware);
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
  constexpr double kLongestPlay = 1e6;

  Command(app, invocation, "play", play, "Fly over the world in a window; F1 lists the keys")
      .game()
      .camera()
      .screen("hud")
      .value("--seconds", "N", "Quit after this long",
             [&o](auto& text) { o.seconds = parse_number(text, 0.0, kLongestPlay); })
      .example("--seed 7");

  Command(app, invocation, "render", render, "Let the terrain load, then save one frame")
      .file("-o,--output", "OUT.png", "Where to save it", o.output)
      .required()
      .game()
      .camera()
      .screen("none")
      .file("--script", "FILE", "Recorded input to play first", o.script)
      .example("--seed 7 --camera=0,~20,0,45,-15 -o view.png");

  Command(app, invocation, "bench", bench, "Count rays a second over the benchmark's views", "rtl")
      .game()
      .file("--pictures", "FOLDER", "Save each view there as a PNG", o.pictures)
      .example("--seed 7 --resolution half --json");

  Command(app, invocation, "exec", exec, "Run a bare-metal RV32IM program")
      .file("program", "PROGRAM.elf", "Its UART goes to standard output", o.program)
      .required()
      .value("--max-cycles", "N", "Stop after N CPU clocks, with exit status 124",
             [&o](auto& text) { o.max_cycles = parse_number<std::uint64_t>(text, 0); })
      .file("--input", "FILE", "Send these bytes to the UART", o.uart_input)
      .screen("as the program leaves it")
      .example("crash.elf --max-cycles 100000 --overlay cpu --screen registers.png");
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
    cause = "give a command: play, render, bench or exec";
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
