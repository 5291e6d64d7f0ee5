// The options that several commands have, each group with the rules among its members.
#pragma once

#include <optional>
#include <string>

#include "host/cli/command.hpp"
#include "host/run/instrument_options.hpp"
#include "host/run/screen_files.hpp"
#include "host/run/view_options.hpp"
#include "host/run/world_options.hpp"

namespace host {

// For a command that starts the game.
struct GameOptions {
  MachineOptions machine;
  WorldOptions world;
  ViewOptions view;
  OptionalPath firmware;
  InstrumentOptions instruments;
};

// For a command that speaks to a board.
struct LinkOptions {
  OptionalPath port;
  double timeout = 10;  // seconds
};

// The model that it holds already is the default.
void add_machine(Command& command, MachineOptions& machine);
// WORLD and how to read it, the view without its camera and overlay, and the firmware.
void add_game(Command& command, GameOptions& game);
// For a command that reads models. Only one that `writes` them can place them.
void add_models(Command& command, volume::Options& import, bool writes = false);
void add_camera(Command& command, ViewOptions& view);
void add_screen(Command& command, ScreenPaths& screen, std::optional<engine::Overlay>& overlay,
                const std::string& default_overlay);
// The instruments that can follow any number of machines.
void add_checks(Command& command, InstrumentOptions& instruments, MachineOptions& machine);
// All of them.
void add_instruments(Command& command, InstrumentOptions& instruments, MachineOptions& machine);
void add_card(Command& command, OptionalPath& image);
void add_script(Command& command, OptionalPath& script);
void add_seconds(Command& command, std::optional<double>& seconds);

void add_link(Command& command, LinkOptions& link,
              const std::string& help = "Its serial port (default: the only ULX3S's)");
void add_firmware_image(Command& command, const std::string& name, OptionalPath& firmware);

}  // namespace host
