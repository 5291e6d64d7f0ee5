// The one SystemC process of the RTL machine. It clocks the board in batches and then lets the
// kernel's time catch up, because a kernel event for each edge would cost as much as the RTL.
#pragma once

#include <cstdint>
#include <exception>
#include <functional>
#include <systemc>

namespace sim::rtl {

class ClockProcess : public sc_core::sc_module {
 public:
  // Runs the board for one CPU clock, and says whether to stop.
  using Cycle = std::function<bool()>;

  explicit ClockProcess(const sc_core::sc_module_name& name);

  // Runs the kernel until `cycle` says to stop, or for `limit` clocks. Returns whether it said so.
  // Passes on what it throws.
  bool run(std::uint64_t limit, Cycle cycle);

  // With the one under way.
  std::uint64_t cycles() const { return cycles_; }

 private:
  SC_HAS_PROCESS(ClockProcess);

  void clock_batch();

  sc_core::sc_event start_;
  Cycle cycle_;
  std::uint64_t cycles_ = 0;
  std::uint64_t left_ = 0;
  bool was_done_ = false;
  std::exception_ptr fault_;
};

}  // namespace sim::rtl
