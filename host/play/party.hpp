// A simulated game's part in shared play: joins its serial line to the network.
#pragma once

#include "host/run/session.hpp"
#include "host/share/relay.hpp"

namespace host {

class Party {
 public:
  // Tells the game to take its part.
  Party(Session& session, share::Relay& relay);

  // After each run of the machine, once its saves are on the disk, since a datagram may tell of
  // them. Throws if the game has lost the owner.
  void exchange();
  bool is_knocking() const;
  // The owner has closed the world.
  bool is_over() const { return is_over_; }
  // The most players that there have been beside this one.
  unsigned most_others() const { return most_others_; }
  share::Relay& relay() { return relay_; }

  // Goes on at the clock's pace until the game has left. A guest first waits a while to hear that
  // their edits are saved, and throws if they do not. `run` is as Session::run(), and keeps saves.
  void leave(const std::function<void(std::uint64_t)>& run);

 private:
  Session& session_;
  share::Relay& relay_;
  bool has_joined_ = false, is_over_ = false;
  unsigned most_others_ = 0;
};

}  // namespace host
