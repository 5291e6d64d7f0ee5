// The one SystemC process of the RTL machine. It clocks the board in batches and then lets the
// kernel's time catch up, because a kernel event for each edge would cost as much as the RTL.
#pragma once

#include <cstdint>
#include <exception>
#include <functional>

#include "sim/rtl/board.hpp"

// After Verilator's headers, which would otherwise take this for a model with SystemC ports.
#include <systemc>

namespace sim::rtl {

class ClockProcess : public sc_core::sc_module {
 public:
  using Condition = std::function<bool()>;

  ClockProcess(const sc_core::sc_module_name& name, Board& board);

  // Runs the kernel until `done`, which is asked after each CPU clock, or for `limit` clocks.
  // Returns whether it was done. Passes on what the board throws.
  bool run(std::uint64_t limit, Condition done);

  std::uint64_t cycles() const { return cycles_; }

 private:
  SC_HAS_PROCESS(ClockProcess);

  void clock_batch();

  Board& board_;
  sc_core::sc_event start_;
  Condition done_;
  std::uint64_t cycles_ = 0;
  std::uint64_t left_ = 0;
  bool was_done_ = false;
  std::exception_ptr fault_;
};

}  // namespace sim::rtl
