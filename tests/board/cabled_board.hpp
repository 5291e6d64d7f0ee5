// The fast machine as a board on a faulty cable, for the real `voxbeam` program to talk to.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <random>
#include <string>

#include "host/board/pseudo_terminal.hpp"
#include "host/world/reader.hpp"
#include "sim/machine.hpp"
#include "sim/pins/usb_bridge.hpp"
#include "tests/support/game_line.hpp"
#include "tests/support/process.hpp"

namespace test {

class CabledBoard {
 public:
  // With the game in its flash, unless it is `blank`, and running.
  explicit CabledBoard(bool blank = false, std::size_t flash_bytes = 4 << 20,
                       const sim::BoardModel& model = sim::kDefaultBoard);

  // `voxbeam ARGUMENTS --board PORT`, while the board runs. The command is killed as soon as
  // `interrupt` says so.
  support::Outcome voxbeam(const std::string& arguments,
                           const std::function<bool()>& interrupt = {});

  // The start of a command that has the same data folder as those.
  std::string environment() const { return "env XDG_DATA_HOME=" + folder / "data "; }

  // Cuts the power in the middle of whatever the flash is doing, and gives it back.
  void cycle_power();
  // The same, and the port goes away and comes back under its old name.
  void replug();
  // Cycles the power, and returns the first line on the console.
  std::string boot();
  // Has the game, just booted, place a block there and save it.
  void save_an_edit(int x = 1);

  host::world::Reader world();
  sim::pins::FlashChip& flash() { return machine->flash_chip(); }

  support::ScratchDirectory folder;
  std::unique_ptr<sim::Machine> machine;
  // Each way, one byte in so many is dropped and another has a bit changed. 0 is never.
  unsigned bytes_per_fault = 0;
  unsigned faults = 0;

 private:
  void plug_in();
  std::string spoil(std::string_view bytes);

  std::optional<host::board::PseudoTerminal> terminal_;
  sim::BoardModel model_;
  sim::pins::UsbBridge bridge_{model_};
  std::mt19937 random_{1};
};

// A file that is too large for the smallest flash.
host::world::Image megabyte_world();

}  // namespace test
