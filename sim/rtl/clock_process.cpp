#include "sim/rtl/clock_process.hpp"

#include <algorithm>
#include <utility>

#include "gen/regs.hpp"

namespace sim::rtl {
namespace {

constexpr std::uint64_t kBatchCycles = 10'000;

}  // namespace

ClockProcess::ClockProcess(const sc_core::sc_module_name& name) : sc_module(name) {
  SC_METHOD(clock_batch);
  sensitive << start_;
  dont_initialize();
}

bool ClockProcess::run(std::uint64_t limit, Cycle cycle) {
  cycle_ = std::move(cycle);
  left_ = limit;
  was_done_ = false;
  start_.notify(sc_core::SC_ZERO_TIME);
  sc_core::sc_start();
  if (fault_) std::rethrow_exception(std::exchange(fault_, nullptr));
  return was_done_;
}

// With nothing left to do it asks for no trigger, so the kernel runs out of events and returns.
void ClockProcess::clock_batch() {
  if (left_ == 0 || was_done_ || fault_) return;
  const std::uint64_t batch = std::min(left_, kBatchCycles);
  std::uint64_t count = 0;
  try {
    for (; count < batch && !was_done_; ++count) {
      ++cycles_;
      was_done_ = cycle_();
    }
  } catch (...) {
    fault_ = std::current_exception();  // the kernel would bury it in a report of several lines
  }
  left_ -= count;
  next_trigger(static_cast<double>(count) / regs::kCpuHz, sc_core::SC_SEC);
}

}  // namespace sim::rtl
