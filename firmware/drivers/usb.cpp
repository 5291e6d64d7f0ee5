#include "drivers/usb.hpp"

#include <algorithm>
#include <utility>

namespace usb {
namespace {

// In microseconds, from USB 2.0's sections 7.1.7 and 9.2.6, with a little to spare.
constexpr std::uint32_t kSettling = 110'000, kResetting = 55'000, kRecovery = 12'000,
                        kNewAddress = 3'000, kLongestRequest = 2'000'000;
// As a PC asks a device that wants every 10 ms.
constexpr std::uint32_t kBetweenReports = 7'000;

constexpr std::uint8_t kOwnAddress = 1;
constexpr unsigned kDeviceKind = 1, kConfigurationKind = 2, kStringKind = 3, kInterfaceKind = 4,
                   kEndpointKind = 5, kHidKind = 0x21, kLayoutKind = 0x22;

Request descriptor(unsigned kind, unsigned number, std::uint16_t index, std::uint16_t length) {
  return {static_cast<std::uint8_t>(kind == kLayoutKind ? 0x81 : 0x80), 6,
          static_cast<std::uint16_t>(kind << 8 | number), index, length};
}

// D- in bit 0 and D+ in bit 1. Both are low for a moment at each keep-alive.
unsigned lines_at_rest(unsigned port) {
  const auto look = [port] {
    const std::uint32_t lines = mmio::read32(regs::usb::kLines) >> port;
    return (regs::usb::kLinesMinus.get(lines) & 1) | (regs::usb::kLinesPlus.get(lines) & 1) << 1;
  };
  if (const unsigned lines = look()) return lines;
  timer::Stopwatch().pace(2);
  return look();
}

}  // namespace

unsigned sockets() { return regs::system::kBoardUsbPorts.get(mmio::read32(regs::system::kBoard)); }

unsigned Socket::serves() const {
  unsigned all = 0;
  for (const Interface& interface : interfaces_.items()) all |= interface.layout.serves();
  return all;
}

void Socket::drive(bool reset, bool awake) const {
  const auto bits = [this](bool resets, bool wakes) {
    return (regs::usb::kPortsReset.put(resets) | regs::usb::kPortsAwake.put(wakes)) << pipe_.port;
  };
  mmio::write32(regs::usb::kPorts,
                (mmio::read32(regs::usb::kPorts) & ~bits(true, true)) | bits(reset, awake));
}

void Socket::come_to(State state) {
  state_ = state;
  input = {};
  silences_ = 0;
  drive(false, state == State::kServed);
}

void Socket::start_again() {
  constexpr unsigned kMostStarts = 3;
  come_to(starts_++ < kMostStarts ? State::kStarting : State::kMute);
  begin(Step::kSettle, kSettling);
}

bool Socket::poll() {
  const bool is_resetting = state_ == State::kStarting && step_ == Step::kReset;
  if (!is_resetting && lines_at_rest(pipe_.port) == 0) {
    if (state_ == State::kEmpty) return false;
    come_to(State::kEmpty);
    return true;
  }
  if (state_ == State::kEmpty) {
    starts_ = 0;
    start_again();
  } else if (state_ == State::kStarting && waited_.has_passed(pause_)) {
    go_on_starting();
  }
  return state_ == State::kServed && ask_for_report();
}

void Socket::begin(Step step, std::uint32_t pause_microseconds) {
  constexpr std::uint16_t kLongest = 255;
  step_ = step;
  pause_ = pause_microseconds;
  waited_.restart();
  const Interface& interface = interfaces_[current_];
  switch (step) {
    case Step::kSettle:
    case Step::kReset: break;
    case Step::kDevice: transfer_ = Transfer(descriptor(kDeviceKind, 0, 0, 18)); break;
    case Step::kAddress: transfer_ = Transfer({0x00, 5, kOwnAddress}); break;
    case Step::kConfiguration:
      transfer_ = Transfer(descriptor(kConfigurationKind, 0, 0, kLongest));
      break;
    case Step::kLanguages: transfer_ = Transfer(descriptor(kStringKind, 0, 0, kLongest)); break;
    case Step::kProduct:
      transfer_ = Transfer(descriptor(kStringKind, product_index_, language_, kLongest));
      break;
    case Step::kConfigure: transfer_ = Transfer({0x00, 9, configuration_}); break;
    case Step::kIdleRate: transfer_ = Transfer({0x21, 10, 0, interface.number}); break;
    case Step::kLayout:
      transfer_ =
          Transfer(descriptor(kLayoutKind, 0, interface.number,
                              std::min<std::size_t>(interface.layout_bytes, answer_.size())));
  }
}

void Socket::go_on_starting() {
  if (step_ == Step::kSettle) {
    if (lines_at_rest(pipe_.port) != 1) return come_to(State::kTooFast);
    pipe_.address = product_length_ = current_ = 0;
    interfaces_.clear();
    drive(true, false);
    return begin(Step::kReset, kResetting);
  }
  if (step_ == Step::kReset) {
    drive(false, true);
    return begin(Step::kDevice, kRecovery);
  }
  const Transfer::State state = transfer_.step(pipe_, answer_);
  const bool is_optional =
      step_ == Step::kLanguages || step_ == Step::kProduct || step_ >= Step::kIdleRate;
  if (state == Transfer::State::kDone || (state == Transfer::State::kRefused && is_optional)) {
    take_answer(std::span(answer_).first(transfer_.received()));
  } else if (state != Transfer::State::kGoing || waited_.has_passed(kLongestRequest)) {
    start_again();
  }
}

void Socket::take_answer(std::span<const std::uint8_t> bytes) {
  switch (step_) {
    case Step::kSettle:
    case Step::kReset: break;
    case Step::kDevice:
      product_index_ = bytes.size() > 15 ? bytes[15] : 0;
      return begin(Step::kAddress);
    case Step::kAddress:
      pipe_.address = kOwnAddress;
      return begin(Step::kConfiguration, kNewAddress);
    case Step::kConfiguration:
      take_configuration(bytes);
      return begin(product_index_ != 0 ? Step::kLanguages : Step::kConfigure);
    case Step::kLanguages:
      language_ = bytes.size() > 3 ? bytes[2] | bytes[3] << 8 : 0;
      return begin(Step::kProduct);
    case Step::kProduct:
      for (std::size_t at = 2; at + 1 < bytes.size() && product_length_ < product_.size();
           at += 2) {
        const bool is_ascii = bytes[at + 1] == 0 && bytes[at] >= ' ' && bytes[at] <= '~';
        product_[product_length_++] = is_ascii ? static_cast<char>(bytes[at]) : '?';
      }
      return begin(Step::kConfigure);
    case Step::kConfigure: return go_on_to_interface(0);
    case Step::kIdleRate: return begin(Step::kLayout);
    case Step::kLayout:
      interfaces_[current_].layout = engine::HidLayout(bytes);
      return go_on_to_interface(current_ + 1);
  }
}

// Notes each HID interface that has an endpoint for its reports.
void Socket::take_configuration(std::span<const std::uint8_t> bytes) {
  constexpr std::uint8_t kHidClass = 3, kInwards = 0x80, kInterrupt = 3;
  Interface interface;
  bool is_hid = false;
  for (; bytes.size() >= 7 && bytes[0] >= 2 && bytes[0] <= bytes.size();
       bytes = bytes.subspan(bytes[0])) {
    if (bytes[1] == kConfigurationKind) configuration_ = bytes[5];
    if (bytes[1] == kInterfaceKind) {
      interface.number = bytes[2];
      is_hid = bytes[3] == 0 && bytes[5] == kHidClass;
      interface.layout_bytes = answer_.size();  // an old device tells only after its endpoint
    }
    if (bytes[1] == kHidKind && bytes.size() >= 9)
      interface.layout_bytes = bytes[7] | bytes[8] << 8;
    if (bytes[1] == kEndpointKind && (bytes[2] & kInwards) != 0 && (bytes[3] & 3) == kInterrupt &&
        std::exchange(is_hid, false)) {
      interface.endpoint = bytes[2] & 0x0F;
      interfaces_.add(interface);
    }
  }
}

void Socket::go_on_to_interface(unsigned number) {
  current_ = number < interfaces_.size() ? number : 0;
  if (number < interfaces_.size()) return begin(Step::kIdleRate);
  interfaces_.remove_if([](const Interface& interface) { return interface.layout.serves() == 0; });
  come_to(interfaces_.empty() ? State::kUnknown : State::kServed);
}

// The interfaces take turns.
bool Socket::ask_for_report() {
  constexpr unsigned kMostSilences = 8;
  if (current_ == 0) {
    if (!waited_.has_passed(kBetweenReports)) return false;
    waited_.restart();
  }
  Interface& interface = interfaces_[current_];
  current_ = (current_ + 1) % interfaces_.size();
  const Answer answer = Pipe{pipe_.port, pipe_.address, interface.endpoint}.take_in();
  if (answer.kind == Answer::kNotYet || answer.kind == Answer::kData) {
    starts_ = silences_ = 0;
  } else if (++silences_ == kMostSilences) {
    start_again();
    return true;
  }
  if (answer.kind != Answer::kData || answer.toggle != interface.toggle) return false;

  auto& [number, endpoint, layout_bytes, toggle, received, report, layout] = interface;
  toggle = !toggle;
  received = std::ranges::copy(answer.data(), &report[received]).out - report.data();
  if (answer.length == kLongestPacket && received < layout.length_of(report[0])) return false;
  layout.apply(std::span(report).first(std::exchange(received, 0)), input);
  return true;
}

}  // namespace usb
