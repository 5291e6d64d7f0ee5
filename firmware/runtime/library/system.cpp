// What the C library asks of an operating system: a heap, clocks, and an end for abort().
#include <signal.h>
#include <sys/time.h>
#include <sys/times.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <cstdint>
#include <ctime>

#include "drivers/timer.hpp"

extern "C" char free_ram_start[];  // from the linker script

namespace {

constexpr std::uint32_t kMillion = 1'000'000;
constexpr std::uint32_t kCyclesPerMicrosecond = regs::kCpuHz / kMillion;

constinit char* heap_end = free_ram_start;

std::chrono::nanoseconds since_reset() {
  using Cycles = std::chrono::duration<std::int64_t, std::ratio<1, regs::kCpuHz>>;
  return Cycles(timer::now());
}

}  // namespace

// The heap is all the RAM that the board has beyond the stack.
extern "C" void* sbrk(std::ptrdiff_t change) {
  const auto* const ram_end =
      reinterpret_cast<char*>(regs::ram::kBase + mmio::read32(regs::system::kRamBytes));
  if (change > ram_end - heap_end || change < free_ram_start - heap_end) {
    errno = ENOMEM;
    return reinterpret_cast<void*>(-1);
  }
  heap_end += change;
  return heap_end - change;
}

extern "C" pid_t getpid() { return 1; }

// With the status that a shell would give.
extern "C" int kill(pid_t /*process*/, int signal) { _exit(128 + signal); }

// There is no calendar, so every clock counts from the reset.
extern "C" int gettimeofday(timeval* time, void* /*zone*/) {
  const std::uint64_t microseconds = timer::now() / kCyclesPerMicrosecond;
  *time = {static_cast<time_t>(microseconds / kMillion),
           static_cast<suseconds_t>(microseconds % kMillion)};
  return 0;
}

extern "C" clock_t times(tms* used) {
  *used = {static_cast<clock_t>(timer::now() / (regs::kCpuHz / CLOCKS_PER_SEC)), 0, 0, 0};
  return used->tms_utime;
}

extern "C" int usleep(useconds_t microseconds) {
  timer::sleep_until(timer::now() + std::uint64_t{microseconds} * kCyclesPerMicrosecond);
  return 0;
}

extern "C" unsigned sleep(unsigned seconds) {
  timer::sleep_until(timer::now() + std::uint64_t{seconds} * regs::kCpuHz);
  return 0;
}

std::chrono::steady_clock::time_point std::chrono::steady_clock::now() noexcept {
  return time_point(since_reset());
}

std::chrono::system_clock::time_point std::chrono::system_clock::now() noexcept {
  return time_point(since_reset());
}
