// voxbeam serve: a simulated board, from power-up, behind a pseudo-terminal.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "engine/storage/layout.hpp"
#include "engine/storage/memory_flash.hpp"
#include "gen/regs.hpp"
#include "host/board/chip_file.hpp"
#include "host/board/firmware_image.hpp"
#include "host/board/pseudo_terminal.hpp"
#include "host/board/world_transfer.hpp"
#include "host/cli/commands/commands.hpp"
#include "host/cli/option_groups.hpp"
#include "host/run/card_image.hpp"
#include "host/run/import.hpp"
#include "host/support/printable.hpp"
#include "host/support/stop_signal.hpp"
#include "host/world/flash_image.hpp"
#include "sim/machine.hpp"
#include "sim/pins/usb_bridge.hpp"

namespace host {
namespace {

using engine::storage::kWorldOffset;

struct ServeOptions {
  MachineOptions machine;
  WorldSource world;
  OptionalPath firmware;
  OptionalPath flash_file;
  OptionalPath card;
  std::optional<double> seconds;
  bool force = false;
};

bool holds_a_world(sim::pins::FlashChip& chip) {
  auto flash = engine::storage::MemoryFlash::read_only(chip.bytes().subspan(kWorldOffset));
  return engine::storage::Layout().read(flash) != engine::storage::Condition::kNoWorld;
}

// As `voxbeam flash` would. A chip that has been `used` keeps whatever is not named.
void fill(sim::pins::FlashChip& chip, bool used, const ServeOptions& options) {
  if (!used || options.firmware) {
    chip.load(regs::kFlashFirmwareOffset, board::load_firmware_image(options.firmware).bytes);
  }
  if (!options.world.path) return;
  if (!options.force && holds_a_world(chip)) {
    throw std::runtime_error(
        fmt::format("{}: it holds a world already. Leave out {} to go on with that one; --force "
                    "replaces it",
                    options.flash_file.value_or("").string(), options.world.path->string()));
  }
  const world::Image file = world_for_flash(options.world);
  board::require_room(*options.world.path, file, chip.bytes().size());
  chip.load(kWorldOffset, world::flash_image(file, world::fresh_stamp()));
}

// Never faster than a real board, since the boot ROM and the game wait for the host by their clock.
void run_until_stopped(sim::Machine& machine, const ServeOptions& options) {
  constexpr double kLongestCatchUp = 0.05;
  board::PseudoTerminal terminal;
  sim::pins::UsbBridge bridge(options.machine.board);
  print_now(terminal.path().string() + '\n');
  tell(fmt::format("give other commands --board {}; Ctrl-C cuts the power",
                   terminal.path().string()));

  const std::uint64_t slice = regs::kCpuHz / (machine.model() == "fast" ? 4'000 : 20'000);
  const Stopwatch wall;
  machine.resume();
  for (double due = 0; !stop_asked() && wall.seconds() < options.seconds.value_or(HUGE_VAL);) {
    const int milliseconds = static_cast<int>(std::max(0.0, due - wall.seconds()) * 1000);
    machine.send(bridge.to_board(terminal.read(milliseconds)));
    machine.run(slice);
    terminal.write(bridge.to_host(machine.receive()));
    due =
        std::max(due, wall.seconds() - kLongestCatchUp) + static_cast<double>(slice) / regs::kCpuHz;
  }
}

int serve(const ServeOptions& options) {
  const std::unique_ptr<sim::Machine> machine =
      sim::make_machine(options.machine.model, options.machine.board);
  if (options.card) machine->sockets().card = card_from(*options.card, true);
  std::optional<board::ChipFile> file;
  if (options.flash_file) file.emplace(*options.flash_file, machine->flash_chip());
  const bool used = file && file->existed();
  fill(machine->flash_chip(), used, options);

  catch_stop_signals();
  if (file && !used) file->save();
  try {
    run_until_stopped(*machine, options);
  } catch (const std::exception&) {
    if (file) file->save();  // a fault in the firmware is no reason to lose the world
    throw;
  }
  if (file) file->save();
  return kExitSuccess;
}

}  // namespace

void add_serve(Commands& commands) {
  Command& command =
      commands.emplace_back("serve", "Simulate a board behind a pseudo-terminal", "--model rtl");
  ServeOptions& options = command.runs(serve);
  add_machine(command, options.machine);
  command.input("world", "WORLD", "Begin with a copy of this world in the flash",
                options.world.path);
  add_firmware_image(command, "--firmware", options.firmware);
  command.file("--flash", "FILE", "Keep the whole flash chip there between runs",
               options.flash_file, &CommandFiles::updated);
  add_card(command, options.card);
  add_seconds(command, options.seconds);
  command.force("Let WORLD replace the one that the flash holds", options.force);
}

}  // namespace host
