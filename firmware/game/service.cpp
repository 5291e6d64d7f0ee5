#include "game/service.hpp"

#include "drivers/timer.hpp"
#include "engine/wire/service.hpp"
#include "game/serial.hpp"
#include "runtime/requests.hpp"

namespace game::service {
namespace {

using namespace engine::service;

constinit Header call_to_rom{};

// The game's own messages are dropped meanwhile.
std::optional<Header> await_request() {
  mmio::write32(regs::debugger::kWatchdog, 0);
  const std::uint64_t until = timer::now() + std::uint64_t{kHoldSeconds} * regs::kCpuHz;
  while (timer::now() < until) {
    serial::receive();
    if (const auto request = serial::take_request()) return request;
    serial::transmit();
    timer::sleep_until(until, serial::has_input);
  }
  return std::nullopt;
}

}  // namespace

bool serve() {
  for (auto request = serial::take_request(); request; request = await_request()) {
    if (request->operation == Operation::kEnterRom) {
      call_to_rom = *request;
      return true;
    }
    serial::send_frame(runtime::carry_out(*request));
    if (request->operation != Operation::kReadBus) break;
  }
  return false;
}

void leave_for_rom(bool saved) {
  serial::send_frame(runtime::reply_to(call_to_rom, saved ? Result::kDone : Result::kFailed));
  serial::flush();
  runtime::enter_rom();
}

}  // namespace game::service
