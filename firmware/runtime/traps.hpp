// Interrupts and faults, handled by an ordinary function.
#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <string_view>

namespace runtime {

// Values of mcause.
inline constexpr std::uint32_t kInterrupt = 1U << 31;
inline constexpr std::uint32_t kTimerInterrupt = kInterrupt | 7;
inline constexpr std::uint32_t kExternalInterrupt = kInterrupt | 11;

// It gets mcause, mepc and mtval, and returns where to go on, with every register as it was. It has
// 4 KiB of stack of its own.
using TrapHandler = std::uintptr_t (*)(std::uint32_t cause, std::uintptr_t pc, std::uint32_t value);
// This takes mtvec and mscratch.
void set_trap_handler(TrapHandler handler);

// At the last trap: pc, then x1-x31.
extern "C" const std::array<std::uint32_t, 32> interrupted_registers;

// For a handler that then returns to a fault. With no handler the same fault is fatal, and the
// debuggers show it with every register intact.
inline void give_up_traps() { asm volatile("csrw mie, zero\n\tcsrw mtvec, zero"); }

// Each says why the program cannot go on, in one line on the screen and on the serial line.
void report_fault(std::initializer_list<std::string_view> words);
void report_trap(std::uint32_t cause, std::uintptr_t pc, std::uint32_t value);

}  // namespace runtime
