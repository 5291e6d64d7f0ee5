// voxbeam serve: a simulated board, from power-up, behind a pseudo-terminal.
#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <csignal>

#include "engine/storage/layout.hpp"
#include "gen/regs.hpp"
#include "host/board/firmware_image.hpp"
#include "host/board/pseudo_terminal.hpp"
#include "host/board/world_transfer.hpp"
#include "host/commands/commands.hpp"
#include "host/files.hpp"
#include "host/import.hpp"
#include "host/world/flash_image.hpp"
#include "sim/machine.hpp"

namespace host {
namespace {

volatile std::sig_atomic_t stop_asked = 0;

void fill_from_file(sim::pins::FlashChip& chip, const std::filesystem::path& path) {
  const std::string bytes = read_file(path);
  if (!std::has_single_bit(bytes.size()) || bytes.size() <= engine::storage::kWorldOffset ||
      bytes.size() > sim::pins::FlashChip::kUsualSize) {
    throw std::runtime_error(path.string() + ": a flash chip has 4, 8 or 16 MiB");
  }
  chip.resize(bytes.size());
  std::ranges::copy(bytes, chip.bytes().begin());
}

// As `voxbeam flash` would.
void fill(sim::pins::FlashChip& chip, const Options& options) {
  std::error_code ignored;
  const bool used = options.flash_file && exists(*options.flash_file, ignored);
  if (used) fill_from_file(chip, *options.flash_file);
  if (!used || options.firmware) {
    chip.load(regs::kFlashFirmwareOffset, board::load_firmware_image(options).bytes);
  }
  if (!options.world) return;
  const world::Image file = world_for_flash(options);
  board::require_room(*options.world, file, chip.bytes().size());
  chip.load(engine::storage::kWorldOffset, world::flash_image(file, world::fresh_stamp()));
}

// Never faster than a real board, since the boot ROM and the game wait for the host by their clock.
void run_until_stopped(sim::Machine& machine, board::PseudoTerminal& terminal, double seconds) {
  constexpr double kLongestCatchUp = 0.05;
  const std::uint64_t slice = regs::kCpuHz / (machine.model() == "rtl" ? 20'000 : 4'000);
  const Stopwatch wall;
  for (double due = 0; stop_asked == 0 && wall.seconds() < seconds;) {
    machine.send(terminal.read(static_cast<int>(std::max(0.0, due - wall.seconds()) * 1000)));
    machine.run(slice);
    terminal.write(machine.receive());
    due =
        std::max(due, wall.seconds() - kLongestCatchUp) + static_cast<double>(slice) / regs::kCpuHz;
  }
}

}  // namespace

int serve(const Options& options) {
  const std::unique_ptr<sim::Machine> machine =
      sim::make_machine(options.model, options.board_model);
  fill(machine->flash_chip(), options);
  std::optional<OutputFile> flash_file;
  if (options.flash_file) flash_file.emplace(*options.flash_file);

  board::PseudoTerminal terminal;
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    std::signal(signal, [](int) { stop_asked = 1; });
  }
  print_now(terminal.path().string() + '\n');
  fmt::print(stderr, "voxbeam: give other commands --board {}; Ctrl-C cuts the power\n",
             terminal.path().string());
  machine->resume();
  run_until_stopped(*machine, terminal, options.seconds.value_or(HUGE_VAL));

  if (flash_file) {
    const std::span<const std::uint8_t> bytes = machine->flash();
    flash_file->stage({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
    flash_file->commit();
  }
  return kExitSuccess;
}

}  // namespace host
