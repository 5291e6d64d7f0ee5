// A USB keyboard's, mouse's or gamepad's reports, read as its own descriptor lays them out: the HID
// specification 1.11, section 6.2.2.
#pragma once

#include <bitset>
#include <cstdint>
#include <span>

#include "engine/base/list.hpp"
#include "engine/input/pad.hpp"

namespace engine {

struct HidState {
  std::bitset<256> keys;           // by their usages: engine/input/keys.hpp
  std::uint8_t mouse_buttons = 0;  // left, right, middle, from bit 0
  // These gather until someone clears them. The wheel counts away from the player.
  std::int32_t mouse_right = 0, mouse_down = 0, wheel = 0;
  PadState pad;
};

// It is safe with any bytes.
class HidLayout {
 public:
  using Bytes = std::span<const std::uint8_t>;
  static constexpr unsigned kLongestReport = 64;
  enum Serves : std::uint8_t { kKeyboard = 1, kMouse = 2, kPad = 4 };

  HidLayout() = default;
  explicit HidLayout(Bytes descriptor);

  // Those bits.
  unsigned serves() const { return serves_; }
  // Of the report that begins with that byte.
  unsigned length_of(std::uint8_t first_byte) const;
  void apply(Bytes report, HidState& state) const;

 private:
  class Parser;
  enum class Role : std::uint8_t {
    kNone,
    kKeyList,
    kKey,
    kMouseButton,
    kMouseAxis,
    kPadButton,
    kPadAxis
  };

  // Values that lie together. Unless they are a list, their usages count up.
  struct Field {
    Role role;
    std::uint8_t report, bits, usage;
    std::uint16_t first_bit, count;
    std::int32_t least, greatest;

    std::int32_t value(Bytes bytes, unsigned index) const;
  };
  struct Report {
    std::uint8_t id;
    std::uint16_t bits;
  };

  void apply_to_pad(const Field& field, unsigned usage, std::int32_t value, PadState& pad) const;

  List<Field, 20> fields_;
  List<Report, 8> reports_;
  bool has_ids_ = false;
  std::uint8_t serves_ = 0;
  std::uint8_t right_x_ = 0, right_y_ = 0;  // the usages of the right stick, if it has one
};

}  // namespace engine
