#include "host/firmware.hpp"

#include "sim/embed.hpp"

namespace host {

EMBED_FILE(built_in_game, GAME_FILE)

sim::Program load_firmware(const Options& options) {
  if (options.firmware) return sim::read_elf(*options.firmware);
  return sim::parse_elf(built_in_game(), "the built-in game");
}

}  // namespace host
