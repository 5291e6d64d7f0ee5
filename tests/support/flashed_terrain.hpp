// One view of the world in a board's flash, for comparing a top module with the fast model.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "host/config/camera_text.hpp"
#include "sim/machine.hpp"
#include "tests/support/game_line.hpp"

namespace test {

// Waits for the game to boot, and has the view drawn. For a Machine, see GameLine.
template <typename Machine>
void draw_terrain(Machine& machine) {
  GameLine<Machine> line(machine);
  line.await_text(engine::kGreeting);
  line.draw_once({.view = 16, .overlay = engine::Overlay::kNone},
                 host::parse_camera("8,~4,8,30,-35"));
}

// That view on the fast model of `board`, whose flash has `flash_bytes` and is blank past `image`.
inline sim::Frame fast_terrain(const sim::BoardModel& board, std::size_t flash_bytes,
                               std::span<const std::uint8_t> image) {
  const auto machine = sim::make_fast_machine(board);
  machine->flash_chip().resize(flash_bytes);
  machine->flash_chip().load(0, image);
  machine->resume();
  draw_terrain(*machine);
  return machine->next_frame();
}

}  // namespace test
