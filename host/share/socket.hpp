// An ENet host, and what both ends of a shared world agree on about it.
#pragma once

#include <enet/enet.h>

#include <cstdint>
#include <memory>
#include <optional>

#include "host/share/address.hpp"
#include "host/share/secrecy.hpp"

namespace host::share {

// A guest names it as they connect. It is "VXS" and the version of the handshake.
inline constexpr std::uint32_t kProtocol = 0x5658'5301;

// What an owner gives as it disconnects.
enum class Refusal : std::uint8_t {
  kNone,
  kOtherVersion,
  kWrongCode,
  kFull,
  kTooManyGuesses,
  kClosed
};

class Socket {
 public:
  struct Event {
    ENetEventType type;
    ENetPeer* peer;
    std::uint32_t number;  // that came with a connection, or with its end
    Datagram bytes;
  };

  // With no address it does not listen, and answers only the one that it connects to.
  Socket(const std::optional<Address>& address, std::size_t peers);

  std::uint16_t port() const { return host_->address.port; }
  ENetPeer& connect(const Address& address, std::uint32_t protocol);
  std::optional<Event> next_event(unsigned most_milliseconds = 0);
  // Only the handshake is `reliable`. The game sees to its own losses.
  static void send(ENetPeer& peer, Bytes bytes, bool reliable);
  void flush() { enet_host_flush(host_.get()); }

 private:
  std::unique_ptr<ENetHost, decltype(&enet_host_destroy)> host_{nullptr, enet_host_destroy};
};

}  // namespace host::share
