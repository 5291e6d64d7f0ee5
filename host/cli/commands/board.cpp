// The commands for a board on a serial port: upload, push, pull, screenshot, registers and doctor.
#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "host/board/checkup.hpp"
#include "host/board/firmware_image.hpp"
#include "host/board/inspection.hpp"
#include "host/board/pulled_edits.hpp"
#include "host/board/usb.hpp"
#include "host/board/world_transfer.hpp"
#include "host/cli/commands/commands.hpp"
#include "host/cli/option_groups.hpp"
#include "host/run/import.hpp"
#include "host/run/screen_files.hpp"
#include "host/support/json.hpp"
#include "host/support/printable.hpp"
#include "host/world/writer.hpp"

namespace host {
namespace {

using board::despite_restarts;
using board::Link;
using board::Rom;

struct BoardOptions : LinkOptions {
  bool json = false;
};

struct UploadOptions : BoardOptions {
  OptionalPath firmware;
  bool to_ram = false;
  bool progress = false;
};

struct TransferOptions : BoardOptions {
  WorldSource world;
  bool force = false;
};

struct ScreenshotOptions : BoardOptions {
  ScreenPaths files;
  bool progress = false;
};

Link connect(const LinkOptions& options) {
  return {options.port ? *options.port : board::only_port(board::usb_boards()), options.timeout};
}

int report(const BoardOptions& options, const Link& link, const std::string& deed,
           std::size_t bytes) {
  if (options.json) {
    print_json({{"port", link.name()}, {"bytes", bytes}, {"repeats", link.repeats()}});
  } else {
    print_now(fmt::format("{}: {} bytes\n", printable(deed), bytes));
  }
  return kExitSuccess;
}

Json as_object(const std::vector<board::NamedValue>& registers) {
  Json object = Json::object();
  for (const auto& [name, value] : registers) object[name] = value;
  return object;
}

// In columns that are read downwards.
std::string as_table(const std::vector<board::NamedValue>& registers, std::size_t columns) {
  std::size_t width = 0;
  for (const auto& entry : registers) width = std::max(width, entry.name.size());
  const std::size_t rows = (registers.size() + columns - 1) / columns;
  std::string table;
  for (std::size_t row = 0; row < rows; ++row) {
    for (std::size_t index = row; index < registers.size(); index += rows) {
      table += fmt::format("{:<{}} {:08x}{}", registers[index].name, width, registers[index].value,
                           index + rows < registers.size() ? "    " : "\n");
    }
  }
  return table;
}

int upload(const UploadOptions& options) {
  const board::FirmwareImage image = board::load_firmware_image(options.firmware);
  Link link = connect(options);
  despite_restarts([&] {
    Rom rom(link);
    (options.to_ram ? board::run_from_ram : board::upload)(rom, image, options.progress);
  });
  return report(options, link, (options.to_ram ? "Started " : "Uploaded ") + image.name,
                image.bytes.size());
}

int push(const TransferOptions& options) {
  const std::string name = options.world.path.value_or("");
  const world::Image file = world_for_flash(options.world);
  Link link = connect(options);
  despite_restarts([&] {
    Rom rom(link);
    board::push_world(rom, name, file, options.force, options.world.progress);
  });
  return report(options, link, "Pushed " + name, file.size());
}

int pull(const TransferOptions& options) {
  const std::filesystem::path path = options.world.path.value_or("");
  if (std::error_code ignored; !options.force && exists(path, ignored)) {
    throw std::runtime_error(path.string() + ": it exists already; --force replaces it");
  }
  world::Writer writer(path);
  Link link = connect(options);
  const board::PulledWorld pulled = despite_restarts([&] {
    Rom rom(link);
    return board::pull_world(rom, options.world.progress);
  });
  writer.put_all(pulled.world);
  const std::size_t bytes = writer.finish();
  board::note_as_pulled(pulled.edits);
  return report(options, link, "Pulled " + path.string(), bytes);
}

int screenshot(const ScreenshotOptions& options) {
  ScreenFiles files(options.files);
  Link link = connect(options);
  files.save(despite_restarts([&] {
    board::await_terrain(link);
    return board::take_screenshot(link, options.progress);
  }));
  if (options.json) print_json({{"port", link.name()}, {"repeats", link.repeats()}});
  return kExitSuccess;
}

int registers(const BoardOptions& options) {
  Link link = connect(options);
  const auto [cpu, devices] = despite_restarts([&] { return board::read_registers(link); });
  if (options.json) {
    print_json({{"cpu", cpu.empty() ? Json() : as_object(cpu)}, {"devices", as_object(devices)}});
  } else {
    print_now((cpu.empty() ? "The boot ROM is running.\n" : as_table(cpu, 4)) + '\n' +
              as_table(devices, 2));
  }
  return kExitSuccess;
}

int doctor(const BoardOptions& options) {
  using Verdict = board::Finding::Verdict;
  constexpr std::array kWords = {"ok", "note", "bad"};
  std::vector<board::Finding> findings = board::check_tools();
  std::ranges::copy(board::check_usb(), std::back_inserter(findings));
  if (options.port) findings.push_back(board::check_board(*options.port, options.timeout));

  Json checks = Json::array();
  std::string table;
  for (const auto& [verdict, subject, found, remedy] : findings) {
    const char* const word = kWords[static_cast<std::size_t>(verdict)];
    checks.push_back(
        {{"subject", subject}, {"verdict", word}, {"found", found}, {"remedy", remedy}});
    table += fmt::format("{:<6}{:<25}{}\n", word, subject, printable(found));
    if (!remedy.empty()) table += fmt::format("{:<31}-> {}\n", "", printable(remedy));
  }
  if (options.json) {
    print_json({{"checks", checks}});
  } else {
    print_now(table);
  }
  const bool bad = std::ranges::count(findings, Verdict::kBad, &board::Finding::verdict) > 0;
  return bad ? kExitFailure : kExitSuccess;
}

}  // namespace

void add_upload(Commands& commands) {
  Command& command =
      commands.emplace_back("upload", "Replace a board's firmware", "build/firmware/game.elf");
  UploadOptions& options = command.runs(upload);
  command.json(options.json);
  add_firmware_image(command, "firmware", options.firmware);
  command.flag("--ram", "Run it until the next reset, and keep the one in the flash",
               options.to_ram);
  add_link(command, options);
  command.progress(options.progress);
}

void add_push(Commands& commands) {
  Command& command = commands.emplace_back("push", "Replace a board's world", "home.vxb");
  TransferOptions& options = command.runs(push);
  command.json(options.json);
  command.input("world", "WORLD", "The world's file", options.world.path).required = true;
  command.force("Even over edits that were never pulled, or with no room for both worlds",
                options.force);
  add_link(command, options);
  command.progress(options.world.progress);
}

void add_pull(Commands& commands) {
  Command& command = commands.emplace_back("pull", "Copy a board's world to a file",
                                           "home.vxb --board /dev/ttyUSB0");
  TransferOptions& options = command.runs(pull);
  command.json(options.json);
  command.file("world", "WORLD", "The new file", options.world.path, nullptr).required = true;
  command.force("Replace a file that exists", options.force);
  add_link(command, options);
  command.progress(options.world.progress);
}

void add_screenshot(Commands& commands) {
  Command& command = commands.emplace_back("screenshot", "Save what a board shows", "-o board.png");
  ScreenshotOptions& options = command.runs(screenshot);
  command.json(options.json);
  command.output("-o,--output", "OUT.png", "Where to save it", options.files.output).required =
      true;
  command.output("--screen-text", "FILE", "Save its 100x60 characters", options.files.text);
  add_link(command, options);
  command.progress(options.progress);
  command.force();
}

void add_registers(Commands& commands) {
  Command& command = commands.emplace_back("registers", "Print a board's registers", "--json");
  BoardOptions& options = command.runs(registers);
  command.json(options.json);
  add_link(command, options);
}

void add_doctor(Commands& commands) {
  Command& command = commands.emplace_back("doctor", "Check tools, USB permissions and ports",
                                           "--board /dev/ttyUSB0");
  BoardOptions& options = command.runs(doctor);
  command.json(options.json);
  add_link(command, options, "Also ask the board on this port how it is");
}

}  // namespace host
