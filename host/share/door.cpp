#include "host/share/door.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace host::share {
namespace {

constexpr std::size_t kMostCallers = 32;
// In seconds: for a caller to prove the code, and before a silent guest's seat may go to another.
constexpr double kLongestHandshake = 15, kLongestSilence = 5;
constexpr int kMostEventsAtOnce = 256;

}  // namespace

Door::Door(const Address& address, const std::optional<std::string>& code)
    : address_(address), code_(code ? *code : random_code()), socket_(address, kMostCallers) {
  address_.port = socket_.port();
  announce(fmt::format("sharing this world at {}{}", name(), code ? "" : "; the code is " + code_));
}

Door::~Door() {
  socket_.flush();
  for (const auto& [peer, caller] : callers_) {
    enet_peer_disconnect_now(peer, static_cast<std::uint32_t>(Refusal::kClosed));
  }
}

void Door::send(Bytes datagram) {
  ENetPeer* const peer = seats_.at(datagram[0] - engine::share::kFirstPeer);
  if (peer == nullptr) return;
  if (std::optional<Seal>& seal = callers_.at(peer).seal) {
    Socket::send(*peer, seal->close(datagram.subspan(1)), false);
  }
}

std::vector<Datagram> Door::receive() {
  std::vector<Datagram> heard;
  for (int count = 0; count < kMostEventsAtOnce; ++count) {
    const std::optional<Socket::Event> event = socket_.next_event();
    if (!event) break;
    hear(*event, heard);
  }
  const auto dawdler = std::ranges::find_if(callers_, [this](const auto& entry) {
    return !entry.second.seat && clock_.seconds() - entry.second.heard_at > kLongestHandshake;
  });
  if (dawdler != callers_.end()) turn_away(*dawdler->first, Refusal::kNone);
  return heard;
}

// The datagram's first byte is ours, so a guest can pass for no other, and for no host.
void Door::hear(const Socket::Event& event, std::vector<Datagram>& heard) {
  ENetPeer& peer = *event.peer;
  if (event.type == ENET_EVENT_TYPE_DISCONNECT) return forget(peer);
  if (event.type == ENET_EVENT_TYPE_CONNECT) {
    if (event.number != kProtocol) return turn_away(peer, Refusal::kOtherVersion);
    callers_[&peer] = {clock_.seconds()};
    return;
  }
  const auto found = callers_.find(&peer);
  if (found == callers_.end()) return;
  Caller& caller = found->second;
  if (!caller.seal) return answer_greeting(peer, caller, event.bytes);
  if (!caller.seat) return judge_proof(peer, caller, event.bytes);

  if (event.bytes.size() >= engine::share::kLongestFromGuest + Seal::kOverhead) return;
  const double cost = static_cast<double>(event.bytes.size() - Seal::kOverhead) + kBytesPerDatagram;
  std::optional<Datagram> datagram = caller.seal->open(event.bytes);
  if (!datagram || !caller.allowance.take(cost, clock_.seconds())) return;
  caller.heard_at = clock_.seconds();
  datagram->insert(datagram->begin(), engine::share::kFirstPeer + *caller.seat);
  heard.push_back(std::move(*datagram));
}

void Door::answer_greeting(ENetPeer& peer, Caller& caller, Bytes greeting) {
  Word salt, point;
  if (greeting.size() != salt.size() + point.size()) return turn_away(peer, Refusal::kOtherVersion);
  std::ranges::copy(greeting.first(salt.size()), salt.begin());
  std::ranges::copy(greeting.last(point.size()), point.begin());
  const Handshake handshake(code_, salt, Side::kOwner);
  caller.seal = handshake.finish(point);
  if (!caller.seal) return turn_away(peer, Refusal::kOtherVersion);
  Socket::send(peer, handshake.point(), true);
}

// The guest proves the code first. So each guess is seen here, and can be counted.
void Door::judge_proof(ENetPeer& peer, Caller& caller, Bytes proof) {
  if (!guesses_.has(1, clock_.seconds())) return turn_away(peer, Refusal::kTooManyGuesses);
  if (!caller.seal || !caller.seal->is_proof_of_other(proof)) {
    guesses_.take(1, clock_.seconds());
    announce("a guest gave the wrong code");
    return turn_away(peer, Refusal::kWrongCode);
  }
  const std::optional<unsigned> seat = find_seat();
  if (!seat) return turn_away(peer, Refusal::kFull);
  seats_[*seat] = &peer;
  caller.seat = seat;
  caller.heard_at = clock_.seconds();
  Socket::send(peer, caller.seal->proof(), true);
  announce(fmt::format("guest {} has joined", *seat + 1));
}

std::optional<unsigned> Door::find_seat() {
  const auto heard_at = [this](ENetPeer* peer) {
    return peer != nullptr ? callers_.at(peer).heard_at : -2 * kLongestSilence;
  };
  auto* const quietest = std::ranges::min_element(seats_, {}, heard_at);
  if (clock_.seconds() - heard_at(*quietest) < kLongestSilence) return std::nullopt;
  if (*quietest != nullptr) turn_away(**quietest, Refusal::kFull);
  return quietest - seats_.begin();
}

void Door::forget(ENetPeer& peer) {
  callers_.erase(&peer);
  auto* const seat = std::ranges::find(seats_, &peer);
  if (seat == seats_.end()) return;
  *seat = nullptr;
  announce(fmt::format("guest {} has left", seat - seats_.begin() + 1));
}

// One who does not answer that keeps their place at the socket for only a few seconds.
void Door::turn_away(ENetPeer& peer, Refusal refusal) {
  constexpr unsigned kMilliseconds = 5000;
  forget(peer);
  enet_peer_timeout(&peer, 0, kMilliseconds, kMilliseconds);
  enet_peer_disconnect(&peer, static_cast<std::uint32_t>(refusal));
}

}  // namespace host::share
