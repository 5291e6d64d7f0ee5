#include "runtime/requests.hpp"

#include <algorithm>

#include "drivers/bus_reader.hpp"
#include "drivers/interrupts.hpp"
#include "runtime/traps.hpp"

namespace runtime {
namespace {

using namespace engine::service;

constinit Body reply{};

std::span<const std::uint8_t> answer(Result result, std::uint32_t bytes = 0) {
  reply.header.result = result;
  return reply.with_data(bytes);
}

}  // namespace

std::span<const std::uint8_t> carry_out(const Header& request) {
  reply.header = request;
  switch (request.operation) {
    case Operation::kIdentify:
      reply.identity = {kProtocol, 0, BootFailure::kNone, 0, 0};
      return answer(Result::kDone, sizeof(Identity));
    case Operation::kReadBus:
      return bus::read(reply) ? answer(Result::kDone, request.length) : answer(Result::kOutOfRange);
    case Operation::kReadCpu: {
      const interrupts::Held held;
      std::ranges::copy(interrupted_registers, reply.words.begin());
      return answer(Result::kDone, sizeof interrupted_registers);
    }
    case Operation::kProceed: return answer(Result::kDone);
    default: return answer(Result::kNotServed);
  }
}

std::span<const std::uint8_t> reply_to(const Header& request, Result result) {
  reply.header = request;
  return answer(result);
}

// The next program may be loaded where the raycaster is drawing, and the ROM needs the flash.
void enter_rom() {
  mmio::write32(regs::debugger::kWatchdog, 0);
  mmio::write32(regs::spi::kControl, 0);
  mmio::write32(regs::spi::kCard, 0);
  while (regs::raycaster::kStatusBusy.get(mmio::read32(regs::raycaster::kStatus)) != 0) {
  }
  asm volatile("jr %0" ::"r"(regs::boot_rom::kBase + kRomServiceEntry) : "memory");
  __builtin_unreachable();
}

}  // namespace runtime
