// A gamepad, whatever it is plugged into, and the controls that it stands for.
#pragma once

#include <array>
#include <cstdint>

#include "engine/input/keys.hpp"

namespace engine {

struct PadState {
  // Named as on an Xbox pad, and in SDL's order.
  enum Button : std::uint8_t {
    kA,
    kB,
    kX,
    kY,
    kBack,
    kGuide,
    kStart,
    kLeftStick,
    kRightStick,
    kLeftShoulder,
    kRightShoulder,
    kUp,
    kDown,
    kLeft,
    kRight,
    kLeftTrigger,
    kRightTrigger,
    kButtons,
  };
  enum Axis : std::uint8_t { kLeftX, kLeftY, kRightX, kRightY, kAxes };
  static constexpr int kFullTilt = INT16_MAX;
  static constexpr int kPressingTilt = kFullTilt * 2 / 5;

  bool has(unsigned button) const { return (buttons >> button & 1) != 0; }
  void set(unsigned button, bool down) {
    buttons = (buttons & ~(1U << button)) | (down ? 1U << button : 0);
  }

  std::uint32_t buttons = 0;
  std::array<std::int16_t, kAxes> axes{};  // right and down are positive
  bool has_right_stick = true;
};

class PadControls {
 public:
  // Returns the controls that have been pressed since the last state.
  Controls take(const PadState& state);
  Held held() const;
  // How far the right stick turns the player in a tick: rightwards, and upwards.
  std::array<Angle, 2> turn() const;

 private:
  bool points(PadState::Axis axis, int sign) const {
    return sign * state_.axes[axis] > PadState::kPressingTilt;
  }
  Held held_without_right_stick() const;

  PadState state_;
  // The right stick, pressed in, shifts the others to the tools. Alone it uses, when it is let go.
  std::uint32_t shifted_ = 0;  // the buttons that went down meanwhile
  bool has_shifted_ = false;
};

}  // namespace engine
