#include "game/service.hpp"

#include <algorithm>
#include <array>

#include "drivers/bus_reader.hpp"
#include "drivers/interrupts.hpp"
#include "drivers/timer.hpp"
#include "engine/wire/service.hpp"
#include "game/serial.hpp"

// In trap_entry.S: pc, then x1-x31.
extern "C" const std::array<std::uint32_t, 32> interrupted_registers;

namespace game::service {
namespace {

using namespace engine::service;

constinit Body reply{};

void answer(Result result, std::uint32_t bytes = 0) {
  reply.header.result = result;
  serial::send_frame(reply.with_data(bytes));
}

void answer_with_registers() {
  asm volatile("csrc mstatus, %0" ::"r"(interrupts::kGlobalEnable) : "memory");
  std::ranges::copy(interrupted_registers, reply.words.begin());
  asm volatile("csrs mstatus, %0" ::"r"(interrupts::kGlobalEnable) : "memory");
  answer(Result::kDone, sizeof interrupted_registers);
}

void handle(Operation operation) {
  switch (operation) {
    case Operation::kIdentify:
      reply.identity = {kProtocol, 0, BootFailure::kNone, 0, 0};
      return answer(Result::kDone, sizeof(Identity));
    case Operation::kReadBus:
      return bus::read(reply) ? answer(Result::kDone, reply.header.length)
                              : answer(Result::kOutOfRange);
    case Operation::kReadCpu: return answer_with_registers();
    case Operation::kProceed: return answer(Result::kDone);
    default: return answer(Result::kNotServed);
  }
}

// The game's own messages are dropped meanwhile.
std::optional<Header> await_request() {
  mmio::write32(regs::debugger::kWatchdog, 0);
  const std::uint64_t until = timer::now() + std::uint64_t{kHoldSeconds} * regs::kCpuHz;
  timer::set_alarm(until);
  while (timer::now() < until) {
    serial::receive();
    if (const auto request = serial::take_request()) return request;
    if (!serial::transmit()) interrupts::sleep_unless(serial::has_input, 0);
  }
  return std::nullopt;
}

}  // namespace

bool serve() {
  for (auto request = serial::take_request(); request; request = await_request()) {
    reply.header = *request;
    if (request->operation == Operation::kEnterRom) return true;
    handle(request->operation);
    if (request->operation != Operation::kReadBus) break;
  }
  return false;
}

void leave_for_rom(bool saved) {
  answer(saved ? Result::kDone : Result::kFailed);
  while (serial::transmit()) {
  }
  asm volatile("jr %0" ::"r"(regs::boot_rom::kBase + kRomServiceEntry) : "memory");
  __builtin_unreachable();
}

}  // namespace game::service
