// One end of the conversation between a world's owner and a guest.
#pragma once

#include <cstdint>
#include <optional>

#include "engine/base/camera.hpp"
#include "engine/base/fields.hpp"
#include "engine/share/channel.hpp"
#include "engine/share/datagram.hpp"

namespace engine::share {

// Of all that the two say to each other. Both must have the same.
inline constexpr std::uint8_t kVersion = 1;

// Whatever takes datagrams to the other machines, or loses them.
class Carrier {
 public:
  // Whether another would leave soon.
  virtual bool has_room() = 0;
  virtual void send(Bytes datagram) = 0;
  // For a guest who does nothing else until the owner answers: hands over what has arrived, and
  // returns whether a tick has passed.
  virtual bool wait() = 0;

 protected:
  ~Carrier() = default;
};

// Takes a structure from the front of some bytes. False unless they hold all of it, and it is
// valid.
template <typename T>
bool take_from(Bytes& bytes, T& value) {
  fields::Reader reader{bytes};
  fields::for_each_number(value, reader);
  bytes = reader.bytes;
  if (reader.is_cut || reader.is_loose) return false;
  if constexpr (requires { value.valid(); }) return value.valid();
  return true;
}

// How each datagram begins. Every version keeps the first two bytes.
struct Envelope {
  static constexpr std::size_t kBytes = 13;
  enum class Cargo : std::uint8_t {
    kSegment,   // of the channel
    kPose,      // a guest's, 30 times a second
    kSight,     // the owner's, 20 times a second
    kFarewell,  // from either
    kStranger,  // the owner does not know this conversation, so the guest must begin another
  };

  std::uint8_t peer = kFirstPeer;
  std::uint8_t version = kVersion;
  // Each end names a conversation anew, so that nothing left of another counts. 0 is not yet known.
  std::uint16_t from = 0, to = 0;
  Channel::Receipt receipt{};
  Cargo cargo{};

  void fields(auto&& visit) { visit(peer, version, from, to, receipt, cargo); }
};

class Connection {
 public:
  // Ticks of silence after which the other end is taken to be away, and to be gone for good.
  static constexpr unsigned kTicksUntilAway = 3 * kTicksPerSecond;
  static constexpr unsigned kTicksUntilGone = 30 * kTicksPerSecond;

  Connection(Carrier& carrier, std::uint8_t peer, Buffer outgoing)
      : channel(outgoing), carrier_(carrier), peer_(peer) {}

  void begin(std::uint16_t other);
  // Mixes some chance into the names of later conversations.
  void stir(std::uint32_t chance) { names_given_ += chance; }
  std::uint16_t own_name() const { return own_; }
  std::uint16_t others_name() const { return other_; }

  // For a datagram of this conversation. It takes in a segment itself.
  void receive(const Envelope& envelope, Bytes cargo);
  void keep_time() { ++now_; }
  unsigned now() const { return now_; }
  bool is_away() const { return now_ - heard_at_ >= kTicksUntilAway; }
  bool is_gone() const { return now_ - heard_at_ >= kTicksUntilGone || channel.is_broken(); }

  void send(Envelope::Cargo cargo, Bytes head, Bytes tail = {});
  void send(Envelope::Cargo cargo, const auto& message) {
    std::array<std::uint8_t, sizeof message> bytes;
    send(cargo, fields::pack(message, bytes), {});
  }
  // Answers a datagram that is of another conversation or version.
  void turn_away(const Envelope& strange);
  // Sends a segment, if one is due and the carrier has room.
  bool transmit();

  // Into the channel, which must have room.
  template <typename Message>
  void put(const Message& message, Bytes tail = {}) {
    std::array<std::uint8_t, 1 + sizeof message> bytes;
    bytes[0] = static_cast<std::uint8_t>(Message::kType);
    channel.put(Bytes(bytes).first(1 + fields::pack(message, Buffer(bytes).subspan(1)).size()),
                tail);
  }

  Channel channel;

 private:
  Carrier& carrier_;
  std::uint8_t peer_;
  std::uint32_t names_given_ = 0;
  std::uint16_t own_ = 0, other_ = 0;
  unsigned now_ = 0, heard_at_ = 0;
};

}  // namespace engine::share
