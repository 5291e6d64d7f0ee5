// Serves the host's requests: engine/wire/service.hpp.
#pragma once

#include <cstdint>

#include "boot/flash.hpp"
#include "engine/wire/service.hpp"

namespace boot {

// Returns an address to run, or 0 when the firmware in the flash should be tried again. The host's
// silence counts only once it has spoken, which it has already if it is `expected`.
std::uint32_t serve_host(const Flash& flash, engine::service::BootFailure failure, bool expected);

}  // namespace boot
