// The command line, parsed and checked. Each command reads the members that it has options for.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "engine/protocol/messages.hpp"
#include "host/support/files.hpp"
#include "host/volume/options.hpp"
#include "sim/board_model.hpp"
#include "sim/instruments/trigger.hpp"

namespace host {

struct Options {
  std::string model = "fast";
  sim::BoardModel board_model = sim::kDefaultBoard;
  bool json = false;

  // The game.
  OptionalPath world;  // or the file that new, info or recover is about
  OptionalPath firmware;
  std::uint32_t seed = engine::kDefaultSeed;
  std::uint16_t view = engine::kGreatestView;
  std::optional<engine::Teleport> camera;
  std::optional<engine::Resolution> resolution;
  std::optional<engine::Overlay> overlay;
  engine::Look look;
  OptionalPath script;

  // Outputs.
  OptionalPath output;  // -o
  OptionalPath screen;
  OptionalPath screen_text;
  bool force = false;  // though a world, or an input, is lost

  // Instruments.
  struct From {
    sim::Trigger::Kind kind = sim::Trigger::Kind::kCycle;
    std::uint64_t count = 0;  // of cycles or frames
    std::string place;        // a pc, or a function's name
  };
  bool lockstep = false;
  bool progress = false;
  std::optional<std::uint16_t> gdb_port;
  OptionalPath trace;
  OptionalPath waves;
  From from;
  std::optional<std::uint64_t> for_cycles;
  OptionalPath profile;
  OptionalPath heat_map;
  OptionalPath load_snapshot;
  OptionalPath save_snapshot;

  // For a file that is not a world.
  volume::Options import;

  // exec.
  OptionalPath program;
  OptionalPath uart_input;
  std::optional<std::uint64_t> max_cycles;

  // new and recover.
  std::optional<std::uint32_t> new_seed;
  OptionalPath config;

  // A board.
  OptionalPath board;   // its serial port
  double timeout = 10;  // seconds
  bool to_ram = false;
  OptionalPath bitstream;
  std::optional<std::string> programmer;
  OptionalPath flash_file;

  // bench and render.
  std::vector<engine::Int3> probes;
  OptionalPath pictures;
  unsigned every = 4;              // ticks from one picture to the next
  std::optional<unsigned> flight;  // in blocks
  bool bodies = false;

  // play.
  std::optional<double> seconds;
  OptionalPath record;
  bool no_save = false;

  // Those of the game's settings that the command line gave, and so has not left to the world.
  struct Given {
    bool seed = false;
    bool view = false;
    bool shadows = false;
    bool time = false;
    bool lamp = false;
  } given;

  // Throws if an output would replace a world or an input, unless that is forced.
  void guard_outputs() const;

  // The game's settings, given the command's own defaults.
  engine::Settings settings(bool default_native, engine::Overlay default_overlay) const {
    using enum engine::Resolution;
    return {.seed = seed,
            .view = view,
            .resolution = resolution.value_or(default_native ? kNative : kHalf),
            .overlay = overlay.value_or(default_overlay),
            .look = look};
  }
};

}  // namespace host
