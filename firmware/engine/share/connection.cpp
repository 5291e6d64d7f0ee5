#include "engine/share/connection.hpp"

#include <algorithm>

#include "engine/base/noise.hpp"

namespace engine::share {

void Connection::begin(std::uint16_t other) {
  channel.restart();
  own_ = scramble(++names_given_) | 1;
  other_ = other;
  heard_at_ = now_;
}

void Connection::receive(const Envelope& envelope, Bytes cargo) {
  other_ = envelope.from;
  heard_at_ = now_;
  channel.take(envelope.receipt, now_);
  std::uint16_t number = 0;
  if (envelope.cargo == Envelope::Cargo::kSegment && take_from(cargo, number)) {
    channel.take({number, cargo});
  }
}

void Connection::send(Envelope::Cargo cargo, Bytes head, Bytes tail) {
  std::array<std::uint8_t, kLongestDatagram> datagram;
  const Envelope envelope{peer_, kVersion, own_, other_, channel.receipt(), cargo};
  std::uint8_t* end = datagram.data() + fields::pack(envelope, datagram).size();
  end = std::ranges::copy(tail, std::ranges::copy(head, end).out).out;
  carrier_.send({datagram.data(), end});
}

void Connection::turn_away(const Envelope& strange) {
  if (strange.cargo == Envelope::Cargo::kStranger || !carrier_.has_room()) return;
  std::array<std::uint8_t, Envelope::kBytes> datagram;
  const Envelope answer{peer_, kVersion, 0, strange.from, {}, Envelope::Cargo::kStranger};
  carrier_.send(fields::pack(answer, datagram));
}

bool Connection::transmit() {
  if (is_away() || !carrier_.has_room()) return false;
  std::array<std::uint8_t, Channel::kSegmentBytes> scratch;
  const std::optional<Channel::Segment> segment = channel.next_segment(now_, scratch);
  if (!segment) return false;
  std::array<std::uint8_t, sizeof segment->number> number;
  send(Envelope::Cargo::kSegment, fields::pack(segment->number, number), segment->bytes);
  return true;
}

}  // namespace engine::share
