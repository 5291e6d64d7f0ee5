// The game's part in shared play, through the host or over the wires: docs/design/sharing.md.
#pragma once

#include <cstdint>
#include <string_view>

#include "drivers/timer.hpp"
#include "engine/protocol/messages.hpp"
#include "engine/share/guest.hpp"
#include "engine/share/owner.hpp"
#include "game/scenery.hpp"
#include "game/serial.hpp"

namespace game {

class Company final : engine::share::Carrier, serial::Listener {
 public:
  using Role = engine::TakePart::Role;
  using State = engine::CompanyStatus::State;

  // Takes the room that an owner needs from the arena, or gives null if the SDRAM is a small one.
  static engine::share::Owner* take_room(engine::Arena& arena);
  Company(engine::Play& play, Scenery& scenery, engine::share::Owner* room);

  // Between ticks. A guest's world is then to be opened afresh: see is_stranded().
  void take_part(Role role, serial::Route route);
  Role role() const { return role_; }
  serial::Route route() const { return route_; }
  bool can_be_owner() const { return room_ != nullptr; }
  bool is_of_interest_to_host() const { return was_asked_ && route_ == serial::Route::kHost; }
  engine::CompanyStatus status() const;
  // Null unless the game is in another's world.
  const engine::share::Guest* visit() const;
  // What the player should be told, if anything.
  std::string_view notice() const;

  // At each tick of the clock.
  void keep_time();
  // Between ticks. It does its work once for each of those.
  void act(bool saves_are_kept);
  // Unless it is alone: a short step of its work in the background. False if there is none.
  bool step();

  // As a Guest's.
  bool is_welcomed() const { return role_ == Role::kGuest && guest_.is_welcomed(); }
  void enter() { guest_.enter(); }
  // The world is another's, and that is over.
  bool is_stranded() const { return world_.is_elsewhere() && role_ != Role::kGuest; }

 private:
  void stop();

  bool has_room() override;
  void send(engine::storage::Bytes datagram) override;
  bool wait() override;
  void hear(std::span<const std::uint8_t> datagram) override;

  engine::Play& play_;
  engine::World& world_;
  Scenery& scenery_;
  engine::share::Owner* room_;  // it has one while that is the role
  engine::share::Guest guest_{play_, *this};
  Role role_ = Role::kAlone;
  serial::Route route_ = serial::Route::kHost;
  State ending_ = State::kAlone;  // why it is alone
  bool was_asked_ = false;
  bool is_due_ = false;
  unsigned ticks_alone_ = 0;
  timer::Stopwatch since_tick_;
};

}  // namespace game
