// Parses the arguments. No other source includes CLI11, which is slow to compile.
#include "host/cli/command_line.hpp"

#include <CLI/CLI.hpp>

#include "host/cli/commands/commands.hpp"

namespace host {
namespace {

// In the order of the help.
Commands all_commands() {
  Commands commands;
  for (const auto add : {add_play,       add_render,    add_bench,      add_exec,   add_init,
                         add_new,        add_worlds,    add_convert,    add_info,   add_recover,
                         add_flash,      add_load,      add_upload,     add_push,   add_pull,
                         add_screenshot, add_registers, add_gdb_server, add_doctor, add_serve}) {
    add(commands);
  }
  return commands;
}

void add_option(CLI::App& app, const Command::Option& option) {
  const auto take = [&option](const std::string& text) {
    try {
      option.take(text);
    } catch (const std::invalid_argument& error) {
      throw CLI::ValidationError(option.name, error.what());
    }
  };
  CLI::Option* const added =
      option.type.empty() ? app.add_flag_callback(
                                option.name, [take] { take("on"); }, option.help)
                          : app.add_option_function<std::string>(option.name, take, option.help)
                                ->type_name(option.type);
  if (!option.group.empty()) added->group(option.group);
  if (option.required) added->required();
  if (option.repeatable) added->trigger_on_parse();
}

void add_command(CLI::App& app, const Command& command) {
  CLI::App& parser = *app.add_subcommand(command.name(), command.description());
  for (const Command::Option& option : command.options()) add_option(parser, option);
  parser.footer(fmt::format("Example:\n  voxbeam {} {}", command.name(), command.example()));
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

int run_command_line(int argc, const char* const* argv) {
  constexpr std::size_t kHelpColumn = 32;
  Commands commands = all_commands();
  CLI::App app("A voxel game console in one FPGA, and its simulators.", "voxbeam");
  app.get_formatter()->column_width(kHelpColumn);
  app.get_formatter()->label("SUBCOMMAND", "COMMAND");
  app.set_version_flag("--version", "voxbeam " VOXBEAM_VERSION);
  app.require_subcommand(1);
  app.group("Commands");
  for (const Command& command : commands) add_command(app, command);
  app.footer("Exit status: 0 success, 1 bad input or failure, 2 wrong usage.");

  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    app.exit(request);
    return kExitSuccess;
  } catch (const CLI::ParseError& error) {
    throw UsageError(explain(app, error));
  }

  const CLI::App& chosen = *app.get_subcommands().front();
  std::vector<std::string> given;
  for (const CLI::Option* option : chosen.parse_order()) given.push_back(option->get_name());
  return std::ranges::find(commands, chosen.get_name(), &Command::name)->run(std::move(given));
}

}  // namespace host
