#include "game/devices/controllers.hpp"

#include <algorithm>
#include <memory>
#include <utility>

#include "game/notice.hpp"

namespace game {
namespace {

using State = usb::Socket::State;

constexpr unsigned kTicksNamed = 3 * engine::kTicksPerSecond;

Line caption_of(const usb::Socket& socket) {
  Line line;
  const std::string_view product = socket.product();
  switch (socket.state()) {
    case State::kEmpty:
    case State::kStarting: break;
    case State::kServed:
      line << "USB";
      if ((socket.serves() & engine::HidLayout::kKeyboard) != 0) line << " keyboard";
      if ((socket.serves() & engine::HidLayout::kMouse) != 0) line << " mouse";
      if ((socket.serves() & engine::HidLayout::kPad) != 0) line << " gamepad";
      if (!product.empty()) line << ": " << product;
      break;
    case State::kTooFast:
      line << "USB: a hub or other full-speed device. Plug in a low-speed keyboard, mouse or "
              "gamepad";
      break;
    case State::kUnknown:
      line << "USB: " << (product.empty() ? "this device" : product)
           << " is no keyboard, mouse or gamepad";
      break;
    case State::kMute: line << "USB: the device does not answer. Plug it in again"; break;
  }
  return line;
}

}  // namespace

Controllers::Controllers(engine::Arena& arena) : usb_(arena.take<Plugged>(usb::sockets())) {
  for (unsigned number = 0; number < usb_.size(); ++number)
    std::construct_at(&usb_[number], number);
}

bool Controllers::needs_polling() const {
  return std::ranges::any_of(usb_, [](const Plugged& plugged) {
    return plugged.named == State::kStarting || plugged.named == State::kServed;
  });
}

void Controllers::poll() {
  constexpr std::uint32_t kIdleMicroseconds = 10'000, kBusyMicroseconds = 500;
  if (!since_poll_.has_passed(needs_polling() ? kBusyMicroseconds : kIdleMicroseconds)) return;
  since_poll_.restart();
  for (Plugged& plugged : usb_) {
    if (plugged.socket.poll()) take_report(plugged);
    if (std::exchange(plugged.named, plugged.socket.state()) == plugged.socket.state()) continue;
    show_notice(kFirstDeviceRow + (&plugged - usb_.data()), caption_of(plugged.socket).text());
    plugged.ticks_named = plugged.named == State::kServed ? kTicksNamed : 0;
  }
}

// What a key does is settled when it goes down.
void Controllers::take_report(Plugged& plugged) {
  using namespace engine;
  HidState& input = plugged.socket.input;
  std::bitset<256> keys = input.keys;
  for (unsigned button = 0; button < std::size(key::kOfMouseButtons); ++button) {
    if ((input.mouse_buttons >> button & 1) != 0) keys[key::kOfMouseButtons[button]] = true;
  }
  if (keys != plugged.keys) {
    plugged.held = {};
    for (unsigned usage = 0; usage < keys.size(); ++usage) {
      if (!keys[usage]) continue;
      const bool is_new = !plugged.keys[usage];
      if (is_new) plugged.with_control[usage] = keys[key::kLeftControl] || keys[key::kRightControl];
      if (is_new) plugged.with_shift = keys[key::kLeftShift] || keys[key::kRightShift];
      const Held meaning = plugged.with_control[usage]
                               ? meaning_with_control(usage, plugged.with_shift)
                               : meaning_of_key(usage);
      plugged.held |= meaning;
      if (is_new) press(meaning);
    }
    plugged.keys = keys;
  }
  press({plugged.pad.take(input.pad), 0});
  queue_.turn_wheel(std::exchange(input.wheel, 0));

  static constexpr int kMostCounts = 700;  // nearly a quarter turn
  const auto add = [](Angle& turn, int counts) {
    turn = std::clamp<int>(turn / kTurnPerMouseCount + counts, -kMostCounts, kMostCounts) *
           kTurnPerMouseCount;
  };
  add(gathered_.turn_right, std::exchange(input.mouse_right, 0));
  add(gathered_.turn_up, -std::exchange(input.mouse_down, 0));
}

void Controllers::press(const engine::Held& pressed) {
  queue_.press(pressed.controls);
  gathered_.held.buttons |= pressed.buttons;
}

void Controllers::read_dualshock() {
  constexpr unsigned kTicksBetweenLooks = 20;
  if (ticks_to_look_ > 0 && --ticks_to_look_ > 0) return;
  const std::optional<engine::PadState> state = dualshock_.read();
  if (!state) ticks_to_look_ = kTicksBetweenLooks;
  press({dualshock_controls_.take(state.value_or(engine::PadState{})), 0});
}

Controllers::Input Controllers::take() {
  if (has_dualshock_socket_) read_dualshock();
  Input input = std::exchange(gathered_, {});
  const auto add = [&input](const engine::PadControls& pad) {
    const auto [right, up] = pad.turn();
    input.held |= pad.held();
    input.turn_right += right;
    input.turn_up += up;
  };
  if (has_dualshock_socket_) add(dualshock_controls_);
  for (Plugged& plugged : usb_) {
    if (plugged.named != State::kServed) continue;
    input.held |= plugged.held;
    add(plugged.pad);
    if (plugged.ticks_named > 0 && --plugged.ticks_named == 0) {
      show_notice(kFirstDeviceRow + (&plugged - usb_.data()), "");
    }
  }
  queue_.hold(input.held.controls);
  input.held.controls = queue_.take();
  return input;
}

}  // namespace game
