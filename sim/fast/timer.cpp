#include "sim/fast/timer.hpp"

#include <algorithm>

#include "gen/regs.hpp"

namespace sim::fast {
namespace {

std::uint64_t with_low(std::uint64_t count, std::uint32_t half) { return count >> 32 << 32 | half; }
std::uint64_t with_high(std::uint64_t count, std::uint32_t half) {
  return std::uint64_t{half} << 32 | static_cast<std::uint32_t>(count);
}

}  // namespace

void Timer::reset() {
  zero_ = now();
  compare_ = ~0ULL;
  software_ = false;
  schedule(kNever);
}

std::uint32_t Timer::read(std::uint32_t address) {
  switch (address) {
    case regs::timer::kSoftware: return regs::timer::kSoftwarePending.put(software_);
    case regs::timer::kCompareLow: return compare_;
    case regs::timer::kCompareHigh: return compare_ >> 32;
    case regs::timer::kTimeLow: return time();
    case regs::timer::kTimeHigh: return time() >> 32;
    default: return 0;
  }
}

void Timer::write(std::uint32_t address, std::uint32_t value) {
  switch (address) {
    case regs::timer::kSoftware: software_ = regs::timer::kSoftwarePending.get(value) != 0; break;
    case regs::timer::kCompareLow: compare_ = with_low(compare_, value); break;
    case regs::timer::kCompareHigh: compare_ = with_high(compare_, value); break;
    case regs::timer::kTimeLow: zero_ = now() - with_low(time(), value); break;
    case regs::timer::kTimeHigh: zero_ = now() - with_high(time(), value); break;
    default: break;
  }
  schedule(interrupt() ? kNever : now() + std::min(compare_ - time(), kNever - now()));
}

}  // namespace sim::fast
