// How many clocks the RTL's CPU takes: its pipeline's stalls, its caches and its queue of stores.
// docs/reference/instruction-set.md lists the costs. Nothing here changes what a program computes.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "sim/iss/decode.hpp"

namespace sim::iss {

// Each call takes the clock, and gives it back after the work. Offsets are from the base of RAM.
class Timing {
 public:
  using Clock = std::uint64_t;

  static constexpr unsigned kRedirect = 2;  // for a wrong prediction, `jalr`, `mret` or a trap

  // Of each cache; a power of two.
  explicit Timing(unsigned cache_bytes)
      : code_(cache_bytes / kBlockBytes, kEmpty), data_(code_), index_mask_(code_.size() - 1) {}

  Clock fetch(Clock now, std::uint32_t offset) { return read(now, code_, offset); }
  Clock load(Clock now, std::uint32_t offset) { return read(now, data_, offset); }

  Clock store(Clock now, std::uint32_t offset) {
    if (offset / kLineBytes == open_line_) return now;
    open_line_ = offset / kLineBytes;
    drained_ = std::max(drained_, now) + kLineStore;
    return now + kQueuedLines * kLineStore < drained_ ? drained_ - kQueuedLines * kLineStore : now;
  }

  // The instruction's own clocks, and its wait for the last one's result.
  Clock issue(Clock now, const Instruction& instruction) {
    const bool waits = instruction.rs1 == late_result_ || instruction.rs2 == late_result_;
    late_result_ = instruction.late_result;
    return now + instruction.cycles + (waits ? 1 : 0);
  }

  // Backward branches are predicted to be taken, which costs one clock if they are.
  static unsigned branch(const Instruction& instruction, bool taken) {
    const bool predicted = static_cast<std::int32_t>(instruction.immediate) < 0;
    return taken != predicted ? kRedirect : taken ? 1 : 0;
  }
  static unsigned jump(Op op) { return op == Op::kJal ? 1 : kRedirect; }

  // Returns the clocks that `fence.i` takes over it.
  unsigned empty_caches() {
    std::ranges::fill(code_, kEmpty);
    std::ranges::fill(data_, kEmpty);
    return code_.size();
  }

 private:
  static constexpr unsigned kBlockBytes = 32, kLineBytes = 16, kQueuedLines = 17;
  // Means, fitted to the RTL's trace of the game while the raycaster and the display share the
  // SDRAM.
  static constexpr Clock kMiss = 26, kLineStore = 9;
  static constexpr std::uint32_t kEmpty = ~0U;

  // A miss waits behind the stores.
  Clock read(Clock now, std::vector<std::uint32_t>& tags, std::uint32_t offset) const {
    std::uint32_t& tag = tags[offset / kBlockBytes & index_mask_];
    if (tag == offset / kBlockBytes) [[likely]] {
      return now;
    }
    tag = offset / kBlockBytes;
    return std::max(now, drained_) + kMiss;
  }

  std::vector<std::uint32_t> code_, data_;
  std::size_t index_mask_;
  std::uint32_t open_line_ = kEmpty;  // stores to it are combined
  Clock drained_ = 0;                 // when the last queued store will be in the SDRAM
  unsigned late_result_ = kDiscard;
};

}  // namespace sim::iss
