// Plays in another machine's world: docs/design/sharing.md. The player moves here, and the owner
// does all the rest. Nothing of that world is kept.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "engine/share/sight.hpp"
#include "engine/share/upkeep.hpp"

namespace engine::share {

class Guest final : DistantOwner, Maker, storage::Source {
 public:
  enum class State : std::uint8_t {
    kKnocking,
    kPresent,
    // After these the world is to be opened afresh, if it is still elsewhere.
    kGone,       // by this end's choice, or it never began
    kDismissed,  // by the owner
    kAbandoned,  // the owner has fallen silent
    kOtherVersion,
  };

  Guest(Play& play, Carrier& carrier);
  Guest(const Guest&) = delete;
  Guest& operator=(const Guest&) = delete;

  // `chance` should differ from one run to the next.
  void knock(std::uint32_t chance);
  void leave();
  State state() const { return state_; }
  bool is_over() const { return state_ >= State::kGone; }
  bool is_cut_off() const { return state_ == State::kPresent && connection_.is_away(); }

  // As Owner's.
  void receive(Bytes datagram);
  void keep_time();
  bool step();

  // Whether the owner has a world for this machine, or another place in it. Call enter() then,
  // between ticks and with the saver not busy. That drops whatever this machine has not saved.
  bool is_welcomed() const { return welcome_.has_value(); }
  void enter();

  // Of this machine's edits: how many it has sent, and what the owner says of them.
  std::uint32_t edits() const { return edits_; }
  const Progress& progress() const { return progress_; }
  // How many were not known to be saved when a conversation with the owner had to begin again.
  std::uint32_t edits_in_doubt() const { return edits_in_doubt_; }
  // The owner's time of day, once.
  std::optional<std::uint16_t> take_minute() { return std::exchange(minute_, std::nullopt); }
  std::span<const Character> characters() const override { return surroundings_.characters(); }

 private:
  void begin_conversation();
  void take(const SightHeader& sight, Bytes rest);
  bool take_message(Bytes message);
  bool can_be_answered() const { return state_ == State::kPresent && !welcome_; }
  bool can_send_edit() const;
  bool is_fresh_stroke(const Deed& deed);

  void perform(const Deed& deed) override;
  void make(const Addition& addition) override;
  std::optional<storage::Heights> heights(const storage::Key& chunk) override;
  storage::Progress read(const storage::Key& key, Buffer& payload) override;
  void wait() override;

  Play& play_;
  World& world_;
  Carrier& carrier_;
  std::array<std::uint8_t, 8 * 1024> outgoing_;
  Connection connection_{carrier_, kFirstPeer, outgoing_};
  Replica replica_{world_, *this, *this};
  Mirror mirror_{connection_};
  Upkeep upkeep_{play_, replica_, mirror_};
  Surroundings surroundings_{play_.simulation().entities};

  State state_ = State::kGone;
  std::optional<Welcome> welcome_;
  bool is_first_welcome_ = true;  // of this conversation
  std::uint8_t epoch_ = 0;
  bool has_said_lost_track_ = false;
  std::uint8_t poses_ = 0;
  std::optional<std::uint8_t> last_sight_;  // its number
  std::optional<std::uint16_t> minute_;

  std::uint32_t edits_ = 0;
  std::uint32_t edits_in_doubt_ = 0;
  Progress progress_;
  struct {
    Camera camera;
    Item item;
    unsigned at = 0;
  } last_stroke_;
};

}  // namespace engine::share
