#include "game/company.hpp"

#include <algorithm>
#include <memory>

#include "game/tick_clock.hpp"
#include "game/worlds/absence.hpp"

namespace game {

using engine::share::Guest;

engine::share::Owner* Company::take_room(engine::Arena& arena) {
  return arena.bytes_left() >= 16 << 20 ? arena.take<engine::share::Owner>(1).data() : nullptr;
}

Company::Company(engine::Play& play, Scenery& scenery, engine::share::Owner* room)
    : play_(play), world_(play.simulation().world), scenery_(scenery), room_(room) {}

void Company::stop() {
  if (role_ == Role::kOwner) room_->close();
  if (role_ == Role::kGuest) guest_.leave();
  if (role_ != Role::kAlone) serial::carry_datagrams(nullptr, serial::Route::kHost);
  role_ = Role::kAlone;
  ticks_alone_ = 0;
}

void Company::take_part(Role role, serial::Route route) {
  if (role == role_ && route == route_) return;
  stop();
  was_asked_ = true;
  route_ = route;
  ending_ = role == Role::kOwner && !can_be_owner() ? State::kNoRoom : State::kAlone;
  if (role == Role::kAlone || ending_ == State::kNoRoom) return;
  role_ = role;
  serial::carry_datagrams(this, route);
  if (role == Role::kGuest) return guest_.knock(cycles_now());
  std::construct_at(room_, play_, static_cast<Carrier&>(*this), cycles_now());
}

const Guest* Company::visit() const { return world_.is_elsewhere() ? &guest_ : nullptr; }

engine::CompanyStatus Company::status() const {
  if (role_ == Role::kOwner) return {State::kSharing, static_cast<std::uint8_t>(room_->guests())};
  const State state = role_ == Role::kAlone                      ? ending_
                      : guest_.state() == Guest::State::kPresent ? State::kJoined
                                                                 : State::kKnocking;
  const auto others = std::ranges::count_if(guest_.characters(), &engine::Character::is_player);
  const engine::share::Progress& progress = guest_.progress();
  return {state, static_cast<std::uint8_t>(others),
          guest_.edits_in_doubt() + guest_.edits() - progress.saved, progress.is_saving};
}

std::string_view Company::notice() const {
  constexpr unsigned kTicksOfNotice = 10 * engine::kTicksPerSecond;
  if (role_ == Role::kOwner) return {};
  if (role_ == Role::kGuest) {
    if (guest_.state() == Guest::State::kKnocking) return "Waiting for the world's owner";
    if (guest_.is_cut_off()) return "The world's owner does not answer";
    return guest_.edits_in_doubt() != 0 ? "The line was lost, and some edits may be too" : "";
  }
  if (ticks_alone_ > kTicksOfNotice) return {};
  switch (ending_) {
    case State::kDismissed: return "The owner has closed the shared world";
    case State::kAbandoned: return "The shared world's owner fell silent";
    case State::kOtherVersion: return "The shared world needs another version of the firmware";
    case State::kNoRoom: return "This board has too little memory to share its world";
    default: return {};
  }
}

// A guest's clock is set only when it is well out, so that it runs smoothly.
void Company::keep_time() {
  is_due_ = true;
  since_tick_.restart();
  if (role_ == Role::kAlone) ++ticks_alone_;
  if (role_ == Role::kOwner) room_->keep_time(scenery_.minute());
  if (role_ != Role::kGuest) return;
  guest_.keep_time();
  const std::optional<std::uint16_t> minute = guest_.take_minute();
  if (minute && std::abs(*minute - scenery_.minute()) > 1) scenery_.set_minute(*minute);
}

void Company::act(bool saves_are_kept) {
  if (!std::exchange(is_due_, false)) return;
  if (role_ == Role::kOwner) room_->act(saves_are_kept);
  if (role_ != Role::kGuest) return;
  const Guest::State state = guest_.state();
  const bool has_gone_home = state == Guest::State::kPresent && !world_.is_elsewhere();
  if (!guest_.is_over() && !has_gone_home) return;
  stop();
  ending_ = state == Guest::State::kDismissed      ? State::kDismissed
            : state == Guest::State::kAbandoned    ? State::kAbandoned
            : state == Guest::State::kOtherVersion ? State::kOtherVersion
                                                   : State::kAlone;
}

bool Company::step() {
  const bool delivered = serial::deliver();
  return (role_ == Role::kOwner ? room_->step() : guest_.step()) || delivered;
}

bool Company::has_room() { return !serial::is_crowded(); }

void Company::send(engine::storage::Bytes datagram) {
  serial::send_frame(datagram);
  serial::transmit();
}

bool Company::wait() {
  stay_alive();
  serial::deliver();
  if (!since_tick_.has_passed(1'000'000 / engine::kTicksPerSecond)) return false;
  since_tick_.restart();
  return true;
}

void Company::hear(std::span<const std::uint8_t> datagram) {
  role_ == Role::kOwner ? room_->receive(datagram) : guest_.receive(datagram);
}

}  // namespace game
