#include "sim/pins/usb_pins.hpp"

#include <algorithm>
#include <cmath>

#include "sim/pins/violation.hpp"

namespace sim::pins {
namespace {

constexpr double kBitNanoseconds = 1e9 / 1.5e6;
constexpr unsigned kMostOnes = 6;
constexpr std::uint8_t kSyncPattern = 0x80;

double in_bits(Time length) { return static_cast<double>(length.count()) / kBitNanoseconds; }

UsbPacket unstuffed(const std::vector<bool>& bits) {
  UsbPacket bytes;
  unsigned ones = 0, count = 0;
  for (const bool bit : bits) {
    if (ones != kMostOnes) {
      if (count++ % 8 == 0) bytes.push_back(0);
      bytes.back() = bytes.back() >> 1 | (bit ? 0x80 : 0);
    } else if (bit) {
      throw Violation("USB: seven ones in a row");
    }
    ones = bit ? ones + 1 : 0;
  }
  if (ones == kMostOnes) throw Violation("USB: no bit is stuffed before the packet's end");
  if (count % 8 != 0 || bytes.size() < 2 || bytes[0] != kSyncPattern) {
    throw Violation("USB: a packet is not a sync pattern and whole bytes");
  }
  bytes.erase(bytes.begin());
  return bytes;
}

}  // namespace

void UsbPins::plug(UsbDevice* device, Time now) {
  *this = {};
  device_ = device;
  if (device == nullptr) return;
  device->power(now);
  rest_ = device->kind().low_speed ? Line::kJ : Line::kK;
  changed_at_ = now;
}

void UsbPins::change(std::optional<Line> host, Time now) {
  const std::optional<Line> before = std::exchange(host_, host);
  const Time length = now - std::exchange(changed_at_, now);
  if (host == Line::kSe1) throw Violation("USB: both lines are driven high");
  if (before == Line::kSe0) {
    take_end(length, now);
  } else if (!awake_) {
    return;  // it came in the middle of something, or has not been reset
  } else if (in_packet_) {
    if (!host) throw Violation("USB: a packet has no end");
    take_bits(length);
  } else if (host == Line::kK) {
    if (now - ended_at_ > std::chrono::milliseconds(3)) {
      throw Violation("USB: the device was suspended, for want of a keep-alive");
    }
    if (in_bits(now - ended_at_) < 1.95)
      throw Violation("USB: under two bit times between packets");
    in_packet_ = true;
    begun_at_ = now;
  }
  if (!in_packet_ && !host && before == Line::kJ && in_bits(length) < 0.95) {
    throw Violation("USB: the lines are let go within a bit time of a packet's end");
  }
}

// A level that lasts n bit times is a 0, and then n - 1 ones.
void UsbPins::take_bits(Time length) {
  constexpr double kMostJitter = 25 / kBitNanoseconds;
  const double bits = std::round(in_bits(length));
  if (bits < 1 || std::abs(in_bits(length) - bits) > kMostJitter) {
    throw Violation("USB: an edge is over 25 ns out of place");
  }
  bits_.push_back(false);
  bits_.insert(bits_.end(), static_cast<std::size_t>(bits) - 1, true);
}

void UsbPins::take_end(Time length, Time now) {
  using namespace std::chrono_literals;
  const Time pause = begun_at_ - ended_at_;
  const bool was_packet = std::exchange(in_packet_, false);
  const std::vector<bool> bits = std::exchange(bits_, {});
  if (length > 2500ns) {
    device_->reset(length, now);
    awake_ = true;
    ended_at_ = now;
    return;
  }
  if (!awake_) return;
  if (length < 1250ns || length > 1500ns || host_ != Line::kJ) {
    throw Violation("USB: a packet's end is two bit times low, and then J");
  }
  if (now - ended_at_ <= 3ms) ended_at_ = now;  // a keep-alive wakes nothing
  if (!was_packet) return;
  const UsbPacket packet = unstuffed(bits);
  const bool follows_on = packet.size() == 1 || is_intact_data(packet);
  if (follows_on && in_bits(pause) > 7.5)
    throw Violation("USB: data or a handshake comes too late");
  begin_answer(device_->take(packet, now), now);
}

void UsbPins::begin_answer(const UsbPacket& packet, Time now) {
  if (packet.empty()) return;
  const double bit_ns = kBitNanoseconds / (1 + device_->kind().clock_error);
  double bits = device_->kind().answer_delay;
  Line line = Line::kJ;
  const auto hold = [&](std::optional<Line> level) {
    answer_.push_back({now + Time(std::llround(bits++ * bit_ns)), level});
  };
  const auto toggle = [&] { hold(line = line == Line::kJ ? Line::kK : Line::kJ); };
  unsigned ones = 0;
  for (std::size_t at = 0; at < 8 * (packet.size() + 1); ++at) {
    const bool one = ((at < 8 ? kSyncPattern : packet[at / 8 - 1]) >> at % 8 & 1) != 0;
    one ? hold(line) : toggle();
    ones = one ? ones + 1 : 0;
    if (ones != kMostOnes) continue;
    toggle();
    ones = 0;
  }
  for (const Line level : {Line::kSe0, Line::kSe0, Line::kJ}) hold(level);
  hold(std::nullopt);
}

UsbPins::Line UsbPins::answer(Time now) {
  if (now >= answer_.front().at) {
    if (answering_ == Line::kSe0 && answer_.front().line == Line::kJ) ended_at_ = now;
    answering_ = answer_.front().line;
    answer_.pop_front();
  }
  if (answering_ && host_) throw Violation("USB: host and device both drive the lines");
  return answering_.value_or(host_.value_or(rest_));
}

}  // namespace sim::pins
