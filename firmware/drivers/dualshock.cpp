#include "drivers/dualshock.hpp"

#include <array>

#include "drivers/timer.hpp"

namespace dualshock {
namespace {

using engine::PadState;
using Bytes = std::array<std::uint8_t, 9>;

constexpr std::uint8_t kDigital = 0x41, kAnalogue = 0x73, kConfiguring = 0xF3, kFollows = 0x5A;
constexpr Bytes kPoll{0x01, 0x42};
// The second also locks the pad's own button, which would turn the sticks off.
constexpr std::array<Bytes, 3> kTurningSticksOn{
    {{0x01, 0x43, 0, 1}, {0x01, 0x44, 0, 1, 3}, {0x01, 0x43}}};

// By the bits of its answer.
constexpr std::array<PadState::Button, 16> kButtons{PadState::kBack,
                                                    PadState::kLeftStick,
                                                    PadState::kRightStick,
                                                    PadState::kStart,
                                                    PadState::kUp,
                                                    PadState::kRight,
                                                    PadState::kDown,
                                                    PadState::kLeft,
                                                    PadState::kLeftTrigger,
                                                    PadState::kRightTrigger,
                                                    PadState::kLeftShoulder,
                                                    PadState::kRightShoulder,
                                                    PadState::kY,
                                                    PadState::kB,
                                                    PadState::kA,
                                                    PadState::kX};

// The lowest bit goes first. Each side changes its line as the clock falls.
std::uint8_t exchange(std::uint8_t byte) {
  constexpr std::uint32_t kPauseMicroseconds = 12, kHalfBitMicroseconds = 2;
  using namespace regs::system;
  timer::Stopwatch().pace(kPauseMicroseconds);
  for (unsigned bit = 0; bit < 8; ++bit) {
    const std::uint32_t lines = kPadSelect.mask | kPadCommand.put(~byte & 1);
    mmio::write32(kPad, lines | kPadClock.mask);
    timer::Stopwatch().pace(kHalfBitMicroseconds);
    byte = static_cast<std::uint8_t>(byte >> 1 | mmio::read32(kPadAnswer) << 7);
    mmio::write32(kPad, lines);
    timer::Stopwatch().pace(kHalfBitMicroseconds);
  }
  return byte;
}

// The second byte of the answer says how many follow.
Bytes ask(Bytes bytes) {
  mmio::write32(regs::system::kPad, regs::system::kPadSelect.mask);
  for (unsigned at = 0, length = 2; at < length; ++at) {
    bytes[at] = exchange(bytes[at]);
    if (at == 1 && bytes[1] == kDigital) length = 5;
    if (at == 1 && (bytes[1] == kAnalogue || bytes[1] == kConfiguring)) length = bytes.size();
  }
  mmio::write32(regs::system::kPad, 0);
  return bytes;
}

}  // namespace

bool is_fitted() { return regs::system::kBoardPad.get(mmio::read32(regs::system::kBoard)) != 0; }

std::optional<PadState> Pad::read() {
  PadState state;
  if (calls_ > 0 && calls_ <= kTurningSticksOn.size()) {
    ask(kTurningSticksOn[calls_++ - 1]);
    return state;
  }
  const Bytes answer = ask(kPoll);
  if (answer[2] != kFollows) {
    calls_ = 0;
    return std::nullopt;
  }
  if (calls_ == 0) calls_ = 1;
  const unsigned released = answer[3] | answer[4] << 8;
  for (unsigned bit = 0; bit < kButtons.size(); ++bit)
    state.set(kButtons[bit], (released >> bit & 1) == 0);
  state.has_right_stick = answer[1] != kDigital;
  for (unsigned axis = 0; state.has_right_stick && axis < PadState::kAxes; ++axis) {
    state.axes[axis] = static_cast<std::int16_t>(answer[5 + (axis ^ 2)] * 257 + INT16_MIN);
  }
  return state;
}

}  // namespace dualshock
