// voxbeam flash and voxbeam load: a board's bitstream, firmware and world, through JTAG.
#include <fmt/core.h>

#include <chrono>
#include <thread>

#include "engine/storage/layout.hpp"
#include "gen/regs.hpp"
#include "host/board/bitstream.hpp"
#include "host/board/firmware_image.hpp"
#include "host/board/jtag_flash.hpp"
#include "host/board/programmer.hpp"
#include "host/board/pulled_edits.hpp"
#include "host/board/usb.hpp"
#include "host/board/world_transfer.hpp"
#include "host/cli/commands/commands.hpp"
#include "host/cli/option_groups.hpp"
#include "host/run/import.hpp"
#include "host/support/files.hpp"
#include "host/support/printable.hpp"
#include "host/world/flash_image.hpp"
#include "host/world/open_store.hpp"

namespace host {
namespace {

struct JtagOptions {
  OptionalPath bitstream;
  std::optional<std::string> programmer;
  OptionalPath firmware;
};

struct FlashOptions : JtagOptions {
  WorldSource world;
  bool force = false;
};

struct LoadOptions : JtagOptions {
  LinkOptions link;
  bool progress = false;
};

std::string programmer_for(const board::Bitstream& bitstream, const JtagOptions& options) {
  return options.programmer.value_or(std::string(bitstream.usual_programmer));
}

// The programmer takes the serial port away, and the system needs a moment to bring it back.
std::filesystem::path await_port(const OptionalPath& port) {
  const Stopwatch waiting;
  const auto is_back = [&port] {
    std::error_code ignored;
    if (port) return exists(*port, ignored);
    const std::vector<board::UsbBoard> boards = board::usb_boards();
    return !boards.empty() && exists(boards.front().port.value_or(""), ignored);
  };
  constexpr double kLongestWait = 3;
  do {
    std::this_thread::sleep_for(std::chrono::milliseconds(250));
  } while (!is_back() && waiting.seconds() < kLongestWait);
  return port ? *port : board::only_port(board::usb_boards());
}

void require_pulled(board::Programmer& programmer, std::uint32_t chip_bytes,
                    const std::string& name) {
  try {
    board::JtagFlash flash(programmer, chip_bytes);
    board::require_pulled(*world::OpenStore(flash), name);
  } catch (const board::Programmer::Unreadable& error) {
    throw std::runtime_error(
        fmt::format("{}: the board's world may have edits that were never pulled, and {}. --force "
                    "(FORCE=1 for make) writes without looking",
                    name, error.what()));
  }
}

// The bitstream goes first, because the programmer refuses one for another chip. The world goes
// last, because the board runs between the steps.
int flash(const FlashOptions& options) {
  const board::Bitstream bitstream = board::find_bitstream(options.bitstream.value_or(""));
  const board::FirmwareImage firmware = board::load_firmware_image(options.firmware);
  const std::string name = options.world.path.value_or("");
  const world::Image file = options.world.path ? world_for_flash(options.world) : world::Image();
  board::require_room(name, file, bitstream.most_flash_bytes);

  board::Programmer programmer(programmer_for(bitstream, options));
  if (options.world.path) {
    const std::uint32_t chip_bytes = programmer.flash_bytes().value_or(bitstream.most_flash_bytes);
    board::require_room(name, file, chip_bytes);
    if (!options.force) require_pulled(programmer, chip_bytes, name);
  }
  programmer.write(bitstream.file);
  programmer.write(regs::kFlashFirmwareOffset, firmware.bytes, firmware.name);
  if (options.world.path) {
    programmer.write(engine::storage::kWorldOffset, world::flash_image(file, world::fresh_stamp()),
                     name);
  }
  print_now(fmt::format("Written and verified. {}\n", options.world.path
                                                          ? "The board plays " + printable(name)
                                                          : "The board keeps its world"));
  return kExitSuccess;
}

int load(const LoadOptions& options) {
  const board::Bitstream bitstream = board::find_bitstream(options.bitstream.value_or(""));
  const board::FirmwareImage firmware = board::load_firmware_image(options.firmware);
  board::Programmer(programmer_for(bitstream, options)).load(bitstream.file);
  try {
    board::Link link(await_port(options.link.port), options.link.timeout);
    board::despite_restarts([&] {
      board::Rom rom(link);
      board::run_from_ram(rom, firmware, options.progress);
    });
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(fmt::format(
        "the bitstream is loaded, and 'voxbeam upload --ram' would finish, but {}", error.what()));
  }
  print_now("Running until the power goes\n");
  return kExitSuccess;
}

void add_jtag(Command& command, JtagOptions& options) {
  command
      .input("bitstream", "BITSTREAM", "A .bit or .fs file, or an installed one, such as ulx3s-85f",
             options.bitstream)
      .required = true;
  command.value("--programmer", "COMMAND", "Default: openFPGALoader, with -b for that board",
                [&](auto& text) { options.programmer = text; });
  add_firmware_image(command, "--firmware", options.firmware);
}

}  // namespace

void add_flash(Commands& commands) {
  Command& command = commands.emplace_back("flash", "Write a board's bitstream and firmware",
                                           "ulx3s-85f --world home.vxb");
  FlashOptions& options = command.runs(flash);
  add_jtag(command, options);
  command.input("--world", "WORLD", "Replace the board's world with this one", options.world.path);
  command.force("Even if the board has edits that were never pulled", options.force);
}

void add_load(Commands& commands) {
  Command& command = commands.emplace_back("load", "Run them on a board, and write neither",
                                           "build/ulx3s-25f/voxbeam.bit");
  LoadOptions& options = command.runs(load);
  add_jtag(command, options);
  add_link(command, options.link);
  command.progress(options.progress);
}

}  // namespace host
