// `play --join`: a guest's line to the world's owner.
#pragma once

#include "host/share/relay.hpp"
#include "host/share/socket.hpp"
#include "host/support/stopwatch.hpp"

namespace host::share {

class Visit final : public Relay {
 public:
  static constexpr double kSecondsToConnect = 15;

  // Waits until both ends have proved the code. Throws std::runtime_error with the cause if not.
  Visit(const Address& address, const std::string& code, std::uint32_t protocol = kProtocol);
  ~Visit() override;

  Role role() const override { return Role::kGuest; }
  std::string name() const override { return address_.text(); }
  void send(Bytes datagram) override;
  // Throws if the owner has dropped the line, unless that was to close the world.
  std::vector<Datagram> receive() override;
  bool is_closed() const override { return is_closed_; }

 private:
  Seal shake_hands(const std::string& code);
  Socket::Event await(ENetEventType type);
  [[noreturn]] void fail(std::string_view cause) const;
  [[noreturn]] void fail(Refusal refusal) const;

  Address address_;
  Stopwatch clock_;
  Socket socket_{std::nullopt, 1};
  ENetPeer& owner_;
  Seal seal_;
  bool is_closed_ = false;
};

}  // namespace host::share
