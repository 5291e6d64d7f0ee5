// How many clocks the RTL's CPU takes: its pipeline's stalls, its caches and its queue of stores.
// docs/reference/instruction-set.md lists the costs. Nothing here changes what a program computes.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "sim/iss/decode.hpp"
#include "sim/iss/predictor.hpp"

namespace sim::iss {

// The parameters of rtl/cpu/cpu.sv.
struct Build {
  unsigned cache_bytes = 16384;  // of each; a power of two
  bool quick = true;
};

// Each call takes the clock, and gives it back after the work. Offsets are from the base of RAM.
class Timing {
 public:
  using Clock = std::uint64_t;

  static constexpr unsigned kRedirect = 2;  // for a wrong prediction, `jalr`, `mret` or a trap

  explicit Timing(const Build& build)
      : quick_(build.quick),
        predictor_(build.cache_bytes),
        code_(build.cache_bytes / kBlockBytes, kEmpty),
        data_(code_),
        index_mask_(code_.size() - 1) {}

  // With the costs that it has on this build.
  Instruction priced(Instruction instruction) const {
    if (quick_ && instruction.op == Op::kMul) instruction.late_result = kDiscard;
    return instruction;
  }

  Clock fetch(Clock now, std::uint32_t offset) {
    if (hits(code_, offset)) [[likely]] {
      return now;
    }
    predictor_.forget(offset / kBlockBytes * kBlockBytes, kBlockBytes);
    return after_miss(now);
  }
  Clock load(Clock now, std::uint32_t offset) {
    return hits(data_, offset) ? now : after_miss(now);
  }

  Clock store(Clock now, std::uint32_t offset) {
    if (offset / kLineBytes == open_line_) return now;
    open_line_ = offset / kLineBytes;
    drained_ = std::max(drained_, now) + kLineStore;
    return now + kQueuedLines * kLineStore < drained_ ? drained_ - kQueuedLines * kLineStore : now;
  }

  // The instruction's own clocks, and its wait for the last one's result.
  Clock issue(Clock now, const Instruction& instruction) {
    waited_ = instruction.rs1 == late_result_ || instruction.rs2 == late_result_;
    late_result_ = instruction.late_result;
    return now + instruction.cycles + (waited_ ? 1 : 0);
  }

  // These two come after issue().
  Clock branch(Clock now, const Instruction& instruction, std::uint32_t offset, bool taken) {
    const bool contrary = taken != (static_cast<std::int32_t>(instruction.immediate) < 0);
    if (!quick_) return now + (contrary ? kRedirect : taken ? 1 : 0);
    const bool wrong = predictor_.misses_branch(offset, contrary);
    if (waited_ && instruction.op <= Op::kBne) return now - 1 + (wrong ? kRestart : 0);
    return now + (wrong ? kRedirect : 0);
  }
  // Returns the clocks that it adds.
  unsigned jump(const Instruction& instruction, std::uint32_t offset, std::uint32_t target) {
    if (!quick_) return instruction.op == Op::kJal ? 1 : kRedirect;
    return predictor_.misses_jump(instruction, offset, target) ? kRedirect : 0;
  }

  // Returns the clocks that `fence.i` takes over it.
  unsigned empty_caches() {
    std::ranges::fill(code_, kEmpty);
    std::ranges::fill(data_, kEmpty);
    return code_.size();
  }

 private:
  static constexpr unsigned kRestart = 4;  // for a wrong guess at a branch that did not wait
  static constexpr unsigned kBlockBytes = 32, kLineBytes = 16, kQueuedLines = 17;
  // Means, fitted to the RTL's trace of the game while the raycaster and the display share the
  // SDRAM.
  static constexpr Clock kMiss = 26, kLineStore = 9;
  static constexpr std::uint32_t kEmpty = ~0U;

  // If not, it will the next time.
  bool hits(std::vector<std::uint32_t>& tags, std::uint32_t offset) const {
    std::uint32_t& tag = tags[offset / kBlockBytes & index_mask_];
    if (tag == offset / kBlockBytes) [[likely]] {
      return true;
    }
    tag = offset / kBlockBytes;
    return false;
  }
  // A miss waits behind the stores.
  Clock after_miss(Clock now) const { return std::max(now, drained_) + kMiss; }

  bool quick_;
  Predictor predictor_;
  std::vector<std::uint32_t> code_, data_;
  std::size_t index_mask_;
  std::uint32_t open_line_ = kEmpty;  // stores to it are combined
  Clock drained_ = 0;                 // when the last queued store will be in the SDRAM
  unsigned late_result_ = kDiscard;
  bool waited_ = false;  // the last instruction needed it
};

}  // namespace sim::iss
