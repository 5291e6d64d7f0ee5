// Lays the SDRAM out, however much there is of it, and starts the game.
#include <cstdint>
#include <memory>

#include "drivers/mmio.hpp"
#include "drivers/text.hpp"
#include "game/devices/speaker.hpp"
#include "game/game.hpp"
#include "game/serial.hpp"
#include "game/trap.hpp"
#include "gen/regs.hpp"

extern "C" std::uint8_t free_ram_start[];  // from the linker script

int main() {
  game::install_trap_handler();
  text::clear();
  game::serial::print(engine::kGreeting);

  const auto start = static_cast<std::uint32_t>(reinterpret_cast<std::uintptr_t>(free_ram_start));
  const std::uint32_t end = regs::ram::kBase + mmio::read32(regs::system::kRamBytes);
  engine::Arena arena({free_ram_start, end - start}, start);

  game::speaker::start(arena);
  game::Controllers controllers(arena);
  game::Shelf shelf(controllers);
  engine::share::Owner* const room_for_owner = game::Company::take_room(arena);
  const std::size_t own =
      game::Presenter::bytes() + game::Scenery::kBytes + sizeof(engine::World) + sizeof(game::Game);
  if (engine::World::rings_that_fit(std::max(arena.bytes_left(), own) - own) == 0) {
    game::report_fault("the SDRAM is too small");
    return 1;
  }
  game::Presenter presenter(arena);
  game::Scenery scenery(arena);
  game::Game* const game = arena.take<game::Game>(1).data();
  engine::World& world = *std::construct_at(arena.take<engine::World>(1).data(), shelf, arena,
                                            game::Scenery::fitted());
  world.open();
  std::construct_at(game, presenter, scenery, world, shelf, controllers, room_for_owner)->run();
}
