// A program's share of the host's requests: engine/wire/service.hpp.
#pragma once

#include <cstdint>
#include <span>

#include "engine/wire/service.hpp"

namespace runtime {

// Each gives the body of a frame, which is good until the next call. The first is for any request
// but kEnterRom.
std::span<const std::uint8_t> carry_out(const engine::service::Header& request);
std::span<const std::uint8_t> reply_to(const engine::service::Header& request,
                                       engine::service::Result result);

// Once the reply to kEnterRom is with the UART.
[[noreturn]] void enter_rom();

}  // namespace runtime
