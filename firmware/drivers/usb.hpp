// A low-speed keyboard, mouse or gamepad on a USB socket. It may come and go at any time.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "drivers/timer.hpp"
#include "drivers/usb_pipe.hpp"
#include "engine/input/hid.hpp"

namespace usb {

unsigned sockets();

class Socket {
 public:
  enum class State : std::uint8_t {
    kEmpty,
    kStarting,
    kServed,
    kTooFast,  // it is not low speed, as no hub is
    kUnknown,  // it is no keyboard, mouse or gamepad
    kMute,     // it does not answer as it should
  };
  // While something is plugged in, poll() should be called at least this often.
  static constexpr std::uint32_t kPollMicroseconds = 2'000;

  explicit Socket(unsigned number) : pipe_{.port = static_cast<std::uint8_t>(number)} {
    drive(false, false);
  }

  // Does at most one transaction. Returns whether `input` may have changed.
  bool poll();
  State state() const { return state_; }
  // Once it is served or unknown: what it calls itself, in ASCII, which may be nothing.
  std::string_view product() const { return {product_.data(), product_length_}; }
  // The bits of engine::HidLayout::Serves.
  unsigned serves() const;

  engine::HidState input;

 private:
  // In their order. Those from kDevice on are requests.
  enum class Step : std::uint8_t {
    kSettle,
    kReset,
    kDevice,
    kAddress,
    kConfiguration,
    kLanguages,
    kProduct,
    kConfigure,
    kIdleRate,
    kLayout,
  };
  struct Interface {
    std::uint8_t number = 0, endpoint = 0;
    std::uint16_t layout_bytes = 0;
    bool toggle = false;
    std::uint8_t received = 0;  // of a report that takes several packets
    std::array<std::uint8_t, engine::HidLayout::kLongestReport> report{};
    engine::HidLayout layout;
  };

  void drive(bool reset, bool awake) const;
  void come_to(State state);
  void start_again();
  void begin(Step step, std::uint32_t pause_microseconds = 0);
  void go_on_starting();
  void take_answer(std::span<const std::uint8_t> bytes);
  void take_configuration(std::span<const std::uint8_t> bytes);
  void go_on_to_interface(unsigned number);
  bool ask_for_report();

  Pipe pipe_;
  State state_ = State::kEmpty;
  Step step_ = Step::kSettle;
  timer::Stopwatch waited_;
  std::uint32_t pause_ = 0;  // before the step, in microseconds
  std::uint8_t starts_ = 0, silences_ = 0;
  Transfer transfer_;

  std::uint8_t configuration_ = 0, product_index_ = 0, product_length_ = 0, current_ = 0;
  std::uint16_t language_ = 0;
  std::array<char, 48> product_{};
  engine::List<Interface, 3> interfaces_;
  std::array<std::uint8_t, 512> answer_{};
};

}  // namespace usb
