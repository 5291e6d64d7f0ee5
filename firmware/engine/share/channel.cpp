#include "engine/share/channel.hpp"

#include <algorithm>
#include <utility>

namespace engine::share {

void Channel::restart() {
  sent_ = {};
  got_ = {};
}

void Channel::write(Bytes bytes) {
  const std::size_t at = sent_.written % outgoing_.size();
  const std::size_t before_end = std::min(bytes.size(), outgoing_.size() - at);
  std::ranges::copy(bytes.first(before_end), &outgoing_[at]);
  std::ranges::copy(bytes.subspan(before_end), outgoing_.begin());
  sent_.written += bytes.size();
}

void Channel::put(Bytes head, Bytes tail) {
  const std::size_t size = head.size() + tail.size();
  write(std::array{static_cast<std::uint8_t>(size), static_cast<std::uint8_t>(size >> 8)});
  write(head);
  write(tail);
}

// One is taken for lost as soon as a later one has arrived, or else when it is long overdue.
std::optional<std::uint16_t> Channel::overdue(unsigned now) {
  constexpr unsigned kLongestRoundTrip = 60, kSlack = 6;
  for (std::uint16_t number = sent_.oldest; number != sent_.next; ++number) {
    InFlight& segment = in_flight_[number % kWindow];
    const bool is_late = now - segment.sent_at > 2 * sent_.round_trip + kSlack;
    if (segment.is_held || (!is_late && segment.order > sent_.newest_held)) continue;
    if (is_late && sent_.round_trip < kLongestRoundTrip) ++sent_.round_trip;
    segment.was_resent = true;
    return number;
  }
  return std::nullopt;
}

std::optional<Channel::Segment> Channel::next_segment(
    unsigned now, std::array<std::uint8_t, kSegmentBytes>& scratch) {
  std::optional<std::uint16_t> number = overdue(now);
  if (!number) {
    const auto size = static_cast<std::uint16_t>(std::min(unsent(), kSegmentBytes));
    if (size == 0 || static_cast<std::uint16_t>(sent_.next - sent_.oldest) == kWindow) return {};
    if (size < kSegmentBytes && std::exchange(sent_.last_short_at, now) == now) return {};
    number = sent_.next++;
    in_flight_[*number % kWindow] = {sent_.cut, size, false, false, 0, 0};
    sent_.cut += size;
  }
  InFlight& segment = in_flight_[*number % kWindow];
  segment.sent_at = now;
  segment.order = ++sent_.sendings;
  const std::size_t mask = outgoing_.size() - 1;
  for (unsigned n = 0; n < segment.size; ++n) scratch[n] = outgoing_[(segment.start + n) & mask];
  return Segment{*number, Bytes(scratch).first(segment.size)};
}

void Channel::take(const Receipt& receipt, unsigned now) {
  const auto read = static_cast<std::uint16_t>(receipt.read - sent_.oldest);
  const auto in_flight = static_cast<std::uint16_t>(sent_.next - sent_.oldest);
  if (read > in_flight) return;
  for (unsigned n = 0; n < in_flight; ++n) {
    InFlight& segment = in_flight_[(sent_.oldest + n) % kWindow];
    if (n < read) sent_.freed += segment.size;
    if (segment.is_held || (n >= read && (receipt.held >> (n - read) & 1) == 0)) continue;
    segment.is_held = true;
    if (segment.was_resent) continue;  // so it is not known which sending has arrived
    sent_.newest_held = std::max(sent_.newest_held, segment.order);
    sent_.round_trip = (3 * sent_.round_trip + (now - segment.sent_at) + 2) / 4;
  }
  sent_.oldest = receipt.read;
}

void Channel::take(const Segment& segment) {
  Receipt& receipt = got_.receipt;
  const auto ahead = static_cast<std::uint16_t>(segment.number - receipt.read);
  if (ahead >= kWindow || (receipt.held >> ahead & 1) != 0) return;
  if (segment.bytes.size() > kSegmentBytes) return;
  Slot& slot = slots_[segment.number % kWindow];
  slot.size = segment.bytes.size();
  std::ranges::copy(segment.bytes, slot.bytes.begin());
  receipt.held |= 1U << ahead;
}

// Returns whether the message has so many.
bool Channel::assemble(std::size_t bytes) {
  auto& [receipt, offset, assembled, is_broken] = got_;
  while (assembled < bytes && (receipt.held & 1) != 0) {
    const Slot& slot = slots_[receipt.read % kWindow];
    const std::size_t count = std::min(bytes - assembled, slot.size - offset);
    std::copy_n(slot.bytes.begin() + offset, count, message_.begin() + assembled);
    assembled += count;
    offset += count;
    if (offset < slot.size) continue;
    offset = 0;
    receipt = {static_cast<std::uint16_t>(receipt.read + 1), receipt.held >> 1};
  }
  return assembled >= bytes;
}

Bytes Channel::front() {
  if (!assemble(2)) return {};
  const std::size_t size = message_[0] | message_[1] << 8;
  got_.is_broken = size == 0 || size > kLongestMessage;
  return !got_.is_broken && assemble(2 + size) ? Bytes(message_).subspan(2, size) : Bytes{};
}

}  // namespace engine::share
