// The game's messages on a serial line. Both ends use this one codec.
//
// The body of a frame (engine/wire/framing.hpp) is a type, a sequence number and the message's
// fields (engine/base/fields.hpp).
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "engine/protocol/messages.hpp"
#include "engine/wire/framing.hpp"
#include "engine/wire/service.hpp"

namespace engine::link {

inline constexpr std::size_t kLongestBody = 112;

struct Packet {
  std::uint8_t sequence = 0;
  Message message;

  friend bool operator==(const Packet&, const Packet&) = default;
};

// A packet as it goes on the wire.
class Frame {
 public:
  explicit Frame(Packet packet);
  std::span<const std::uint8_t> bytes() const { return {bytes_.data(), size_}; }

 private:
  std::array<std::uint8_t, 2 * kLongestBody + 2> bytes_{};
  std::size_t size_ = 0;
};

class Decoder {
 public:
  // What one more byte amounts to: console text, the end of a good packet, or neither.
  struct Result {
    std::optional<char> text;
    const Packet* packet = nullptr;  // good until the next call
  };
  Result take(std::uint8_t byte);
  // If that byte ended a request or a reply of engine/wire/service.hpp, or a datagram, its body.
  std::span<const std::uint8_t> service_frame() const { return service_frame_; }

 private:
  Deframer<sizeof(service::Body)> deframer_;
  std::span<const std::uint8_t> service_frame_;
  std::optional<Packet> packet_;
};

}  // namespace engine::link
