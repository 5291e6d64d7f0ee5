#include "host/run/firmware.hpp"

#include <algorithm>

#include "engine/protocol/messages.hpp"
#include "sim/embed.hpp"

namespace host {

EMBED_FILE(built_in_game)

sim::Program load_firmware(const OptionalPath& file) {
  if (file) return sim::read_elf(*file);
  return sim::parse_elf(built_in_game(), "the built-in game");
}

bool is_a_game(const sim::Program& firmware) {
  return std::ranges::any_of(firmware.segments, [](const sim::Segment& segment) {
    return !std::ranges::search(segment.bytes, engine::kGreeting).empty();
  });
}

}  // namespace host
