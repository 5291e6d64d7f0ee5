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

Link connect(const Options& options) {
  return {options.board ? *options.board : board::only_port(board::usb_boards()), options.timeout};
}

int report(const Options& options, const Link& link, const std::string& deed, std::size_t bytes) {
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

}  // namespace

int upload(const Options& options) {
  const board::FirmwareImage image = board::load_firmware_image(options);
  Link link = connect(options);
  despite_restarts([&] {
    Rom rom(link);
    (options.to_ram ? board::run_from_ram : board::upload)(rom, image, options.progress);
  });
  return report(options, link, (options.to_ram ? "Started " : "Uploaded ") + image.name,
                image.bytes.size());
}

int push(const Options& options) {
  const std::string name = options.world.value_or("");
  const world::Image file = world_for_flash(options);
  Link link = connect(options);
  despite_restarts([&] {
    Rom rom(link);
    board::push_world(rom, name, file, options.force, options.progress);
  });
  return report(options, link, "Pushed " + name, file.size());
}

int pull(const Options& options) {
  const std::filesystem::path path = options.world.value_or("");
  if (std::error_code ignored; !options.force && exists(path, ignored)) {
    throw std::runtime_error(path.string() + ": it exists already; --force replaces it");
  }
  world::Writer writer(path);
  Link link = connect(options);
  const board::PulledWorld pulled = despite_restarts([&] {
    Rom rom(link);
    return board::pull_world(rom, options.progress);
  });
  writer.put_all(pulled.world);
  const std::size_t bytes = writer.finish();
  board::note_as_pulled(pulled.edits);
  return report(options, link, "Pulled " + path.string(), bytes);
}

int screenshot(const Options& options) {
  ScreenFiles files(options);
  Link link = connect(options);
  files.save(despite_restarts([&] {
    board::await_terrain(link);
    return board::take_screenshot(link, options.progress);
  }));
  if (options.json) print_json({{"port", link.name()}, {"repeats", link.repeats()}});
  return kExitSuccess;
}

int registers(const Options& options) {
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

int doctor(const Options& options) {
  using Verdict = board::Finding::Verdict;
  constexpr std::array kWords = {"ok", "note", "bad"};
  std::vector<board::Finding> findings = board::check_tools();
  std::ranges::copy(board::check_usb(), std::back_inserter(findings));
  if (options.board) findings.push_back(board::check_board(*options.board, options.timeout));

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

}  // namespace host
