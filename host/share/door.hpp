// `play --share`: listens for guests, and lets in those who know the code.
#pragma once

#include <array>
#include <map>

#include "host/share/allowance.hpp"
#include "host/share/relay.hpp"
#include "host/share/socket.hpp"
#include "host/support/stopwatch.hpp"

namespace host::share {

class Door final : public Relay {
 public:
  // What a guest may send, of which each datagram counts as so many bytes more. The rest is
  // dropped.
  static constexpr double kBytesPerSecond = 16'000, kBytesPerDatagram = 40;
  static constexpr int kGuessesAtOnce = 5;  // and then one in two seconds

  // Port 0 takes any that is free. With no code it makes one, and shows it.
  Door(const Address& address, const std::optional<std::string>& code);
  ~Door() override;

  Role role() const override { return Role::kOwner; }
  std::string name() const override { return address_.text(); }
  void send(Bytes datagram) override;
  std::vector<Datagram> receive() override;

  const Address& address() const { return address_; }

 private:
  struct Caller {
    double heard_at = 0;  // or, until they have a seat, when they came
    std::optional<Seal> seal{};
    std::optional<unsigned> seat{};
    Allowance allowance{kBytesPerSecond, kBytesPerSecond};
  };

  void hear(const Socket::Event& event, std::vector<Datagram>& heard);
  void answer_greeting(ENetPeer& peer, Caller& caller, Bytes greeting);
  void judge_proof(ENetPeer& peer, Caller& caller, Bytes proof);
  std::optional<unsigned> find_seat();
  void forget(ENetPeer& peer);
  void turn_away(ENetPeer& peer, Refusal refusal);

  Address address_;
  std::string code_;
  Socket socket_;
  Stopwatch clock_;
  std::map<ENetPeer*, Caller> callers_;
  std::array<ENetPeer*, engine::share::kMostGuests> seats_{};
  Allowance guesses_{0.5, kGuessesAtOnce};
};

}  // namespace host::share
