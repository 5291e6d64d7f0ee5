// Report descriptors, and the reports that they lay out.
#include "engine/input/hid.hpp"

#include <random>

#include "tests/devices/stock.hpp"
#include "tests/support/catch.hpp"

namespace {

using namespace devices_test;
using engine::HidLayout;
using engine::HidState;
using engine::PadState;

std::vector<unsigned> keys_down(const HidState& state) {
  std::vector<unsigned> usages;
  for (unsigned usage = 0; usage < state.keys.size(); ++usage) {
    if (state.keys[usage]) usages.push_back(usage);
  }
  return usages;
}

}  // namespace

TEST_CASE("a keyboard's keys come from a list or from bits, and too many change nothing") {
  HidState state;
  const HidLayout plain(kKeyboardLayout), bitmap(kBitmapKeyboardLayout);
  CHECK(plain.serves() == HidLayout::kKeyboard);
  CHECK(plain.length_of(0) == 8);
  plain.apply(keys({0x1A, 0x2C}, 0x02), state);
  CHECK(keys_down(state) == std::vector<unsigned>{0x1A, 0x2C, 0xE1});
  plain.apply(keys({1, 1, 1, 1, 1, 1}), state);
  CHECK(keys_down(state).size() == 3);

  CHECK(bitmap.length_of(3) == 14);
  bitmap.apply(Bytes{3, 0x10, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0x80}, state);
  CHECK(keys_down(state) == std::vector<unsigned>{4, 103});
  bitmap.apply(Bytes{4, 0, 0}, state);
  CHECK(keys_down(state).size() == 2);
}

TEST_CASE("a mouse's movements gather, whatever their width") {
  HidState state;
  const HidLayout layout(kMouseLayout);
  CHECK(layout.serves() == HidLayout::kMouse);
  layout.apply(movement(-2000, 300, 0b101, -1), state);
  layout.apply(movement(7, -301, 0b100, -2), state);
  CHECK(std::tie(state.mouse_right, state.mouse_down, state.wheel, state.mouse_buttons) ==
        std::tuple(-1993, -1, -3, 0b100));
}

TEST_CASE("a gamepad has two sticks, a hat and numbered buttons, or only a cross") {
  HidState state;
  const HidLayout layout(kGamepadLayout);
  layout.apply(Bytes{0, 255, 17, 255, 0, 0x43, 0x20, 0xFF}, state);
  CHECK(state.pad.has_right_stick);
  CHECK(state.pad.axes == std::array<std::int16_t, 4>{INT16_MIN, INT16_MAX, INT16_MAX, INT16_MIN});
  CHECK(state.pad.buttons == (1U << PadState::kRight | 1U << PadState::kDown | 1U << PadState::kA |
                              1U << PadState::kStart));
  layout.apply(Bytes{128, 127, 0, 128, 128, 0x0F, 0, 0}, state);
  CHECK(state.pad.buttons == 0);

  HidLayout(kRetroPadLayout).apply(Bytes{0, 127, 0, 0}, state);
  CHECK_FALSE(state.pad.has_right_stick);
  CHECK(HidLayout(kPowerLayout).serves() + HidLayout(kConsumerLayout).serves() == 0);
}

TEST_CASE("any descriptor and any report are safe", "[fuzz]") {
  std::mt19937 random(1);
  const std::array seeds{kKeyboardLayout, kMouseLayout, kGamepadLayout, kBitmapKeyboardLayout};
  unsigned served = 0;
  for (int round = 0; round < 20'000; ++round) {
    Bytes descriptor = seeds.at(random() % seeds.size()), report(random() % 70);
    for (unsigned changes = random() % 6; changes > 0; --changes)
      descriptor[random() % descriptor.size()] = random();
    if (round % 5 == 0) descriptor.resize(random() % descriptor.size());
    std::ranges::generate(report, [&] { return random() % 2 == 0 ? random() % 4 : random(); });
    const HidLayout layout(descriptor);
    HidState state;
    layout.apply(report, state);
    if (layout.length_of(random()) > HidLayout::kLongestReport) FAIL("a report is too long");
    served += layout.serves() != 0 ? 1 : 0;
  }
  CHECK(served > 10'000);
}
