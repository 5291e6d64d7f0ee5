#include "sim/pins/dualshock.hpp"

#include <utility>

#include "sim/pins/violation.hpp"

namespace sim::pins {
namespace {

constexpr std::uint8_t kPadAddress = 0x01, kPoll = 0x42, kConfigure = 0x43, kSetMode = 0x44;

}  // namespace

bool DualShock::drive(Levels levels, Time machines_now) {
  using namespace std::chrono_literals;
  if (levels == levels_) return data_;
  const Time now = clock_.read(machines_now);
  const Levels before = std::exchange(levels_, levels);
  if (levels.select_n != before.select_n) {
    if (levels.select_n && listens_) obey();
    listens_ = !levels.select_n;
    heard_.clear();
    bits_ = 0;
    edge_at_ = now;
    data_ = true;
  }
  if (!listens_) return data_;
  if (levels.clock && !before.clock && levels.command != before.command) {
    throw Violation("pad: the command changed as the clock rose");
  }
  if (levels.clock == before.clock) return data_;

  const bool begins_byte = bits_ == 0 && !levels.clock;
  if (now - std::exchange(edge_at_, now) < (begins_byte ? 10us : 2us)) {
    throw Violation(begins_byte ? "pad: no pause before a byte"
                                : "pad: the clock is above 250 kHz");
  }
  if (begins_byte) outgoing_ = next_answer();
  if (!levels.clock) {
    data_ = (outgoing_ >> bits_ & 1) != 0;
  } else {
    incoming_ = incoming_ >> 1 | (levels.command ? 0x80 : 0);
    bits_ = (bits_ + 1) % 8;
    if (bits_ == 0) heard_.push_back(incoming_);
  }
  return data_;
}

std::uint8_t DualShock::next_answer() const {
  const std::size_t at = heard_.size();
  if (at == 0 || heard_[0] != kPadAddress) return 0xFF;
  const std::uint8_t mode = configuring_ ? 0xF3 : analogue_ ? 0x73 : 0x41;
  if (at == 1) return mode;
  const bool polls =
      heard_[1] == kPoll || (heard_[1] == kConfigure && has_sticks_ && !configuring_);
  if ((!polls && !configuring_) || at >= 3U + 2 * (mode & 0xF)) return 0xFF;
  if (at == 2) return 0x5A;
  if (!polls) return 0;
  return at < 5 ? ~pressed >> 8 * (at - 3) & 0xFF : sticks.at(at - 5);
}

// A command counts only if all of its bytes came.
void DualShock::obey() {
  const std::size_t whole = configuring_ || analogue_ ? 9 : 5;
  if (!has_sticks_ || heard_.size() < whole || heard_[0] != kPadAddress) return;
  if (heard_[1] == kSetMode && configuring_) analogue_ = heard_[3] == 1;
  if (heard_[1] == kConfigure) configuring_ = heard_[3] == 1;
}

}  // namespace sim::pins
