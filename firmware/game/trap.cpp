#include "game/trap.hpp"

#include <cstdint>

#include "drivers/interrupts.hpp"
#include "drivers/uart.hpp"
#include "game/devices/speaker.hpp"
#include "game/serial.hpp"
#include "runtime/listener.hpp"
#include "runtime/traps.hpp"

// The host's first messages may be waiting in the UART.
bool runtime::listens_from_start = false;

namespace game {
namespace {

void show_registers() {
  mmio::write32(regs::display::kControl,
                regs::display::kControlText.mask | regs::display::kControlCpuPage.mask);
}

// Sleeps for good, and changes no register.
[[gnu::naked]] void stay_stopped() { asm("1: wfi; j 1b"); }

std::uintptr_t handle_trap(std::uint32_t cause, std::uintptr_t pc, std::uint32_t value) {
  if (cause == runtime::kExternalInterrupt) {
    serial::serve_interrupt();
    speaker::feed();
    return pc;
  }
  uart::use_wires(false);
  runtime::report_trap(cause, pc, value);
  show_registers();
  runtime::give_up_traps();
  return (cause & runtime::kInterrupt) != 0 ? reinterpret_cast<std::uintptr_t>(&stay_stopped) : pc;
}

}  // namespace

void install_trap_handler() {
  runtime::set_trap_handler(handle_trap);
  mmio::write32(regs::debugger::kControl, regs::debugger::kControlFaultsEnd.mask);
  interrupts::enable(regs::system::kIrqPendingUartReceived.mask);
}

void report_fault(std::string_view cause) {
  runtime::report_fault({cause});
  show_registers();
}

}  // namespace game
