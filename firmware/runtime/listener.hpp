// The listener has the serial line's interrupt. It keeps text for stdin, and answers the host, so
// that `voxbeam upload` can replace a program that is busy, has ended or has crashed.
//
// It starts before the constructors, in any program that uses it or is built with the SDK.
#pragma once

#include <cstdint>
#include <optional>

namespace runtime {

// A program that must have even the first bytes on the line defines this as false. It is then as if
// it had called stop_listening() before anything else.
extern bool listens_from_start;

// The oldest character that has arrived, if there is one. It takes the place of uart::receive().
std::optional<char> receive();

// The listener's TrapHandler. One of your own can pass it whatever it does not want. It switches
// the timer's interrupt off, and takes any fault to be the end of the program.
std::uintptr_t listen(std::uint32_t cause, std::uintptr_t pc, std::uint32_t value);

// Leaves the UART, mtvec and the interrupts as they are after a reset. From then on the host is
// answered only within receive(), and while stdin waits.
void stop_listening();

}  // namespace runtime
