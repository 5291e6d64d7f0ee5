#include "game/trap.hpp"

#include <cstdint>

#include "drivers/interrupts.hpp"
#include "drivers/text.hpp"
#include "drivers/uart.hpp"
#include "game/line.hpp"
#include "game/serial.hpp"
#include "gen/palette.hpp"

// In trap_entry.S.
extern "C" void set_trap_vector();
extern "C" void stay_stopped();

namespace game {
namespace {

constexpr std::uint32_t kInterrupt = 1U << 31;
constexpr std::uint32_t kExternalInterrupt = kInterrupt | 11;
constexpr text::Cell kFaultAt{0, 2};

std::string_view describe(std::uint32_t cause) {
  switch (cause) {
    case 0: return "jump to a misaligned address";
    case 1: return "fetch from an unmapped address";
    case 2: return "illegal instruction";
    case 3: return "breakpoint";
    case 4: return "load from a misaligned address";
    case 5: return "load from an unmapped address";
    case 6: return "store to a misaligned address";
    case 7: return "store to an unmapped address";
    case 11: return "environment call";
    default: return "unexpected trap";
  }
}

}  // namespace

void install_trap_handler() {
  set_trap_vector();
  mmio::write32(regs::debugger::kControl, regs::debugger::kControlFaultsEnd.mask);
  interrupts::enable(regs::system::kIrqPendingUartReceived.mask);
}

void report_fault(std::string_view cause) {
  Line line;
  line << engine::kFaultPrefix << cause;
  text::print(kFaultAt, line.padded(), {palette::kWhite, palette::kRed});
  mmio::write32(regs::display::kControl,
                regs::display::kControlText.mask | regs::display::kControlCpuPage.mask);
  // Past the queue, which may be damaged, and after ending any frame that was half sent.
  uart::send(engine::link::kEnd);
  uart::print("\r\n");
  uart::print(line.text());
  uart::print("\r\n");
}

extern "C" std::uintptr_t handle_trap(std::uint32_t cause, std::uint32_t pc, std::uint32_t value) {
  if (cause == kExternalInterrupt) {
    serial::collect();
    return pc;
  }
  asm volatile("csrw mie, zero");
  Line line;
  line << describe(cause) << " at pc " << Line::Hex{pc} << ", mtval " << Line::Hex{value};
  report_fault(line.text());
  if ((cause & kInterrupt) != 0) return reinterpret_cast<std::uintptr_t>(&stay_stopped);
  // With no handler the same fault is fatal, and the debugger shows it with every register intact.
  asm volatile("csrw mtvec, zero");
  return pc;
}

}  // namespace game
