// Carries a game's datagrams to and from the other machines of a shared world. It does not read
// them, and nothing but datagrams ever comes out of it.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "engine/protocol/messages.hpp"
#include "engine/share/datagram.hpp"
#include "host/share/secrecy.hpp"

namespace host::share {

// No call waits.
class Relay {
 public:
  using Role = engine::TakePart::Role;

  Relay() = default;
  Relay(const Relay&) = delete;
  Relay& operator=(const Relay&) = delete;
  virtual ~Relay() = default;

  virtual Role role() const = 0;
  // The world's address.
  virtual std::string name() const = 0;
  // One of the game's: engine/share/datagram.hpp.
  virtual void send(Bytes datagram) = 0;
  // Those that have come for it. Call it every few milliseconds.
  virtual std::vector<Datagram> receive() = 0;
  // Whether the owner has closed the world, as far as a guest's relay can tell.
  virtual bool is_closed() const { return false; }

  // What the player is to be shown, since the last call. It has been printed already.
  std::vector<std::string> take_news() { return std::exchange(news_, {}); }

 protected:
  void announce(const std::string& text);

 private:
  std::vector<std::string> news_;
};

// What to tell a guest whose game is alone again because the owner has closed the world. Throws if
// it is so for any other cause, or if an owner's game cannot share.
std::optional<std::string> farewell(const engine::CompanyStatus& status, const Relay& relay);
// Whether a guest who stays may yet hear that more of their edits are saved.
bool awaits_saving(const engine::CompanyStatus& status);
// Throws if a guest has made edits that the owner was to save, and has not.
void require_saved(const engine::CompanyStatus& status, const Relay& relay);

}  // namespace host::share
