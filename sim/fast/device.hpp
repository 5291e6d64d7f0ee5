// A block of registers in the fast machine.
//
// A device has no process of its own. It is brought up to date just before it is looked at, and it
// says when it next needs that, so that the CPU can run undisturbed until then.
#pragma once

#include <cstdint>
#include <limits>

namespace sim::fast {

using Cycle = std::uint64_t;  // CPU clocks since the machine was made
inline constexpr Cycle kNever = std::numeric_limits<Cycle>::max();

class Device {
 public:
  Device() = default;
  Device(const Device&) = delete;
  Device& operator=(const Device&) = delete;
  virtual ~Device() = default;

  // Time never goes back.
  void advance(Cycle now) {
    if (now >= next_event_) catch_up(now);
    now_ = now;
  }
  // When the device next changes by itself.
  Cycle next_event() const { return next_event_; }

  virtual void reset() = 0;
  // One register, by its address in gen/regs.hpp. Other addresses must read as 0. The bus passes on
  // only writes to registers that take them, and only the bits that exist.
  virtual std::uint32_t read(std::uint32_t address) = 0;
  virtual void write(std::uint32_t address, std::uint32_t value) = 0;

 protected:
  // Does all that falls due after now() and up to `until`, and schedules what follows.
  virtual void catch_up(Cycle /*until*/) { schedule(kNever); }
  void schedule(Cycle when) { next_event_ = when; }
  Cycle now() const { return now_; }

 private:
  Cycle now_ = 0;
  Cycle next_event_ = kNever;
};

}  // namespace sim::fast
