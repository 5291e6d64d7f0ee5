// Reads RAM and registers for the host. The boot ROM includes this file, so a change here needs a
// new bitstream.
#pragma once

#include <cstdint>

#include "drivers/mmio.hpp"
#include "engine/wire/service.hpp"
#include "gen/regs.hpp"

namespace bus {

// Fills in the words that the header asks for, unless reading them would trap. The UART is left
// out, because a read takes a byte from it.
inline bool read(engine::service::Body& body) {
  using engine::service::lies_within;
  const engine::service::Header& asked = body.header;
  const bool exists =
      lies_within(asked, regs::ram::kBase, mmio::read32(regs::system::kRamBytes)) ||
      lies_within(asked, regs::timer::kBase, regs::timer::kSize) ||
      lies_within(asked, regs::usb::kBase,
                  regs::sound::kBase + regs::sound::kSize - regs::usb::kBase) ||
      lies_within(asked, regs::debugger::kBase, regs::debugger::kSize) ||
      lies_within(asked, regs::system::kBase,
                  regs::raycaster::kBase + regs::raycaster::kSize - regs::system::kBase);
  if (!exists || (asked.address | asked.length) % 4 != 0 || asked.length > sizeof body.words) {
    return false;
  }
  // The raycaster's stores pass the data cache by.
  asm volatile("fence.i" ::: "memory");
  for (std::uint32_t offset = 0; offset < asked.length; offset += 4) {
    body.words[offset / 4] = mmio::read32(asked.address + offset);
  }
  return true;
}

}  // namespace bus
