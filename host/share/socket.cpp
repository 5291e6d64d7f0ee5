#include "host/share/socket.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <cstring>
#include <stdexcept>

#include "engine/share/datagram.hpp"

namespace host::share {
namespace {

// Longer than the game waits, so that it is the game which gives up.
constexpr unsigned kMillisecondsOfPatience = 70'000;

ENetAddress resolve(const Address& address) {
  ENetAddress found{.host = 0, .port = address.port};
  if (enet_address_set_host(&found, address.host.c_str()) != 0) {
    throw std::runtime_error(address.text() + ": no IPv4 address goes by that name");
  }
  return found;
}

}  // namespace

Socket::Socket(const std::optional<Address>& address, std::size_t peers) {
  if (enet_initialize() != 0) throw std::runtime_error("ENet would not start");
  const ENetAddress own = address ? resolve(*address) : ENetAddress{};
  host_.reset(enet_host_create(address ? &own : nullptr, peers, 1, 0, 0));
  if (!host_) {
    throw std::runtime_error(
        fmt::format("{}: {}", address ? address->text() : "the network", std::strerror(errno)));
  }
  host_->maximumPacketSize = engine::share::kLongestDatagram + Seal::kOverhead;
  host_->maximumWaitingData = 128 * host_->maximumPacketSize;
  host_->duplicatePeers = peers / 2;
}

ENetPeer& Socket::connect(const Address& address, std::uint32_t protocol) {
  const ENetAddress other = resolve(address);
  return *enet_host_connect(host_.get(), &other, 1, protocol);
}

// ENet would drop datagrams of its own accord whenever the delay varies.
std::optional<Socket::Event> Socket::next_event(unsigned most_milliseconds) {
  ENetEvent event;
  if (enet_host_service(host_.get(), &event, most_milliseconds) <= 0) return std::nullopt;
  Event result{event.type, event.peer, event.data, {}};
  if (event.type == ENET_EVENT_TYPE_CONNECT) {
    enet_peer_timeout(event.peer, 0, kMillisecondsOfPatience, kMillisecondsOfPatience);
    enet_peer_throttle_configure(event.peer, ENET_PEER_PACKET_THROTTLE_INTERVAL,
                                 ENET_PEER_PACKET_THROTTLE_SCALE, 0);
  }
  if (event.type == ENET_EVENT_TYPE_RECEIVE) {
    result.bytes.assign(event.packet->data, event.packet->data + event.packet->dataLength);
    enet_packet_destroy(event.packet);
  }
  return result;
}

void Socket::send(ENetPeer& peer, Bytes bytes, bool reliable) {
  ENetPacket* const packet =
      enet_packet_create(bytes.data(), bytes.size(),
                         reliable ? ENET_PACKET_FLAG_RELIABLE : ENET_PACKET_FLAG_UNSEQUENCED);
  if (packet != nullptr && enet_peer_send(&peer, 0, packet) != 0) enet_packet_destroy(packet);
}

}  // namespace host::share
