// The machine that a command runs, and the instruments that it wants on it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "host/support/files.hpp"
#include "sim/board_model.hpp"
#include "sim/instruments/trigger.hpp"

namespace host {

struct MachineOptions {
  std::string model = "fast";
  sim::BoardModel board = sim::kDefaultBoard;
};

struct InstrumentOptions {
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
  OptionalPath sound;
  OptionalPath card;
  bool keeps_card_writes = true;
};

}  // namespace host
