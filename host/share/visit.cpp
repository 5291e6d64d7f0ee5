#include "host/share/visit.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

namespace host::share {

Visit::Visit(const Address& address, const std::string& code, std::uint32_t protocol)
    : address_(address), owner_(socket_.connect(address, protocol)), seal_(shake_hands(code)) {}

Visit::~Visit() {
  socket_.flush();
  enet_peer_disconnect_now(&owner_, 0);
}

void Visit::fail(std::string_view cause) const {
  throw std::runtime_error(fmt::format("{}: {}", name(), cause));
}

void Visit::fail(Refusal refusal) const {
  switch (refusal) {
    case Refusal::kOtherVersion:
      fail("the owner has another version of voxbeam; both need the same");
    case Refusal::kWrongCode: fail("the code is wrong");
    case Refusal::kFull: fail("the world is full: it has three guests");
    case Refusal::kTooManyGuesses:
      fail("there have been too many wrong codes; try again in a while");
    case Refusal::kClosed: fail("the owner has closed the world");
    default: fail("the world's owner does not answer");
  }
}

// A datagram may overtake the handshake's last step, and is told from that by its length.
Socket::Event Visit::await(ENetEventType type) {
  while (clock_.seconds() < kSecondsToConnect) {
    std::optional<Socket::Event> event = socket_.next_event(50);
    if (!event) continue;
    if (event->type == ENET_EVENT_TYPE_DISCONNECT) fail(static_cast<Refusal>(event->number));
    const std::size_t length = type == ENET_EVENT_TYPE_RECEIVE ? sizeof(Word) : 0;
    if (event->type == type && event->bytes.size() == length) return std::move(*event);
  }
  fail("nobody shares a world there, or it cannot be reached");
}

Seal Visit::shake_hands(const std::string& code) {
  await(ENET_EVENT_TYPE_CONNECT);
  const Word salt = random_word();
  const Handshake handshake(code, salt, Side::kGuest);
  Datagram greeting(2 * sizeof(Word));
  std::ranges::copy(handshake.point(), std::ranges::copy(salt, greeting.begin()).out);
  Socket::send(owner_, greeting, true);

  Word point;
  std::ranges::copy(await(ENET_EVENT_TYPE_RECEIVE).bytes, point.begin());
  const std::optional<Seal> seal = handshake.finish(point);
  if (!seal) fail(Refusal::kOtherVersion);
  Socket::send(owner_, seal->proof(), true);
  if (!seal->is_proof_of_other(await(ENET_EVENT_TYPE_RECEIVE).bytes)) {
    fail("whoever answers there does not know the code");
  }
  return *seal;
}

void Visit::send(Bytes datagram) { Socket::send(owner_, seal_.close(datagram.subspan(1)), false); }

std::vector<Datagram> Visit::receive() {
  constexpr std::size_t kMostAtOnce = 256;
  std::vector<Datagram> heard;
  for (std::size_t count = 0; count < kMostAtOnce; ++count) {
    const std::optional<Socket::Event> event = socket_.next_event();
    if (!event) break;
    if (event->type == ENET_EVENT_TYPE_DISCONNECT) {
      is_closed_ = static_cast<Refusal>(event->number) == Refusal::kClosed;
      if (!is_closed_) fail(static_cast<Refusal>(event->number));
    } else if (std::optional<Datagram> datagram = seal_.open(event->bytes)) {
      datagram->insert(datagram->begin(), engine::share::kFirstPeer);
      if (datagram->size() <= engine::share::kLongestDatagram)
        heard.push_back(std::move(*datagram));
    }
  }
  return heard;
}

}  // namespace host::share
