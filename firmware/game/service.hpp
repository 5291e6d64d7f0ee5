// The game's share of the host's requests: engine/wire/service.hpp.
#pragma once

namespace game::service {

// Answers the request that serial::receive() has met, if it has. While the host reads memory, this
// does not return. True if the host wants the boot ROM: save, and then call leave_for_rom().
bool serve();
[[noreturn]] void leave_for_rom(bool saved);

}  // namespace game::service
