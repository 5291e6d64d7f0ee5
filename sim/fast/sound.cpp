#include "sim/fast/sound.hpp"

#include "gen/regs.hpp"

namespace sim::fast {
namespace {

constexpr std::uint64_t kSamplesInAMillisecond = regs::kSoundHz / 1000;
constexpr Cycle kCyclesInAMillisecond = regs::kCpuHz / 1000;

}  // namespace

void Sound::reset() {
  queue_.clear();
  schedule(kNever);
}

std::uint32_t Sound::read(std::uint32_t address) {
  play(now());
  return address == regs::sound::kStatus ? queue_.size() : 0;
}

void Sound::write(std::uint32_t address, std::uint32_t value) {
  play(now());
  if (fitted_ && address == regs::sound::kSample && queue_.size() < kDepth) {
    queue_.push_back(SoundSample::of(value));
  }
  plan();
}

void Sound::catch_up(Cycle until) {
  play(until);
  plan();
}

void Sound::play(Cycle until) {
  const std::uint64_t passed = until * kSamplesInAMillisecond / kCyclesInAMillisecond + 1;
  for (; next_ < passed && !queue_.empty(); ++next_) {
    if (sockets_.earphones) sockets_.earphones(queue_.front());
    queue_.pop_front();
  }
  next_ = passed;
}

// The CPU is disturbed only when the queue becomes hungry, or empty.
void Sound::plan() {
  if (queue_.empty()) return schedule(kNever);
  const std::uint64_t last = next_ + (hungry() ? queue_.size() - 1 : queue_.size() - kHunger);
  schedule((last * kCyclesInAMillisecond + kSamplesInAMillisecond - 1) / kSamplesInAMillisecond);
}

}  // namespace sim::fast
