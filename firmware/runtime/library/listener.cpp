#include "runtime/listener.hpp"

#include <cstring>

#include "drivers/interrupts.hpp"
#include "drivers/timer.hpp"
#include "drivers/uart.hpp"
#include "engine/wire/framing.hpp"
#include "runtime/byte_queue.hpp"
#include "runtime/requests.hpp"
#include "runtime/traps.hpp"

// In start.S. A simulator or GDB has loaded the program, and no host will ask for anything.
extern "C" const bool started_without_rom;

namespace runtime {
namespace {

using namespace engine::service;

constexpr std::uint32_t kReceived = regs::system::kIrqPendingUartReceived.mask;

constinit ByteQueue<1024> typed;
constinit engine::link::Deframer<sizeof(Body)> deframer;
constinit bool backed_up = false;  // the interrupt is off until `typed` has room

// The interrupted code may just have found room in the UART, so that is how this leaves it.
void send_frame(std::span<const std::uint8_t> body) {
  engine::link::write_frame(body, uart::send);
  while (!uart::can_send()) {
  }
}

// Returns until when the program is to stand still.
std::uint64_t answer(std::span<const std::uint8_t> frame) {
  Header request{};
  std::memcpy(&request, frame.data(), sizeof request);
  if (request.operation == Operation::kEnterRom) {
    send_frame(reply_to(request, Result::kDone));
    enter_rom();
  }
  send_frame(carry_out(request));
  if (request.operation != Operation::kReadBus) return 0;
  return timer::now() + std::uint64_t{kHoldSeconds} * regs::kCpuHz;
}

// With interrupts held back. `voxbeam exec` waits while the UART has text, so none need be lost.
// A real line does not wait, and text that nobody reads must not keep a request out.
void take_what_arrived() {
  for (std::uint64_t until = 0; !(typed.full() && started_without_rom);) {
    if (const auto byte = uart::receive()) {
      const auto [text, frame] = deframer.take(*byte);
      if (text && !typed.full()) typed.push(*text);
      if (is_request(frame)) until = answer(frame);
    } else if (until == 0 || timer::now() >= until) {
      return;
    }
  }
}

void change_sources(std::uint32_t on, std::uint32_t off) {
  mmio::write32(regs::system::kIrqEnable, (mmio::read32(regs::system::kIrqEnable) | on) & ~off);
}

}  // namespace

[[gnu::weak]] bool listens_from_start = true;

extern "C" [[gnu::constructor(101)]] void start_listening() {
  if (!listens_from_start) return;
  set_trap_handler(listen);
  mmio::write32(regs::debugger::kControl, regs::debugger::kControlFaultsEnd.mask);
  interrupts::enable(kReceived);
}

void stop_listening() {
  asm volatile("csrc mstatus, %0" ::"r"(interrupts::kGlobalEnable) : "memory");
  give_up_traps();
  change_sources(0, kReceived);
  backed_up = false;
}

std::optional<char> receive() {
  const interrupts::Held held;
  take_what_arrived();
  if (typed.empty()) return std::nullopt;
  if (backed_up) change_sources(kReceived, 0);
  backed_up = false;
  return static_cast<char>(typed.pop());
}

std::uintptr_t listen(std::uint32_t cause, std::uintptr_t pc, std::uint32_t value) {
  if (cause == kExternalInterrupt) {
    take_what_arrived();
    backed_up = typed.full() && started_without_rom;
    if (backed_up) change_sources(0, kReceived);
  } else if (cause == kTimerInterrupt) {
    asm volatile("csrc mie, %0" ::"r"(interrupts::kTimer));
  } else if (started_without_rom) {
    give_up_traps();
  } else {
    report_trap(cause, pc, value);
    mmio::write32(regs::debugger::kWatchdog, 0);
    while (true) take_what_arrived();
  }
  return pc;
}

}  // namespace runtime
