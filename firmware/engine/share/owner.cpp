#include "engine/share/owner.hpp"

namespace engine::share {

Owner::Owner(Play& play, Carrier& carrier, std::uint32_t chance)
    : world_(play.simulation().world),
      seats_{{{play, carrier, 0}, {play, carrier, 1}, {play, carrier, 2}}} {
  for (Seat& seat : seats_) seat.stir(chance);
  world_.watch(this);
}

void Owner::close() {
  for (Seat& seat : seats_) seat.dismiss();
  world_.watch(nullptr);
}

void Owner::receive(Bytes datagram) {
  if (is_datagram(datagram)) seats_[datagram[0] - kFirstPeer].receive(datagram);
}

void Owner::keep_time(std::uint16_t minute) {
  for (Seat& seat : seats_) seat.keep_time(minute, boxes_);
}

void Owner::act(bool saves_are_kept) {
  for (Seat& seat : seats_) seat.act(saves_are_kept);
}

void Owner::note_change(const ChunkAddress& chunk, unsigned cell) {
  for (Seat& seat : seats_) seat.note_change(chunk, cell);
}

// The guests take turns, with the line and with the courier.
bool Owner::step() {
  bool worked = false;
  for (unsigned tried = 0; tried < seats_.size() && !worked; ++tried) {
    Seat& seat = seats_[next_to_step_++ % seats_.size()];
    worked = seat.step(&seat == served_ ? courier_.chunk() : std::nullopt);
  }
  return step_courier() || worked;
}

// A guest whose channel has filled meanwhile keeps their question for later.
bool Owner::step_courier() {
  for (unsigned tried = 0; served_ == nullptr; ++tried) {
    if (tried == seats_.size()) return false;
    Seat& seat = seats_[next_to_serve_++ % seats_.size()];
    const Question* const question = seat.question();
    if (question == nullptr) continue;
    courier_.begin(*question);
    served_ = &seat;
    served_epoch_ = seat.epoch();
    return true;
  }
  Seat& seat = *served_;
  const bool is_wanted =
      seat.is_present() && seat.epoch() == served_epoch_ && seat.knows_catalogue();
  const auto outcome = is_wanted ? courier_.step(seat.connection()) : Courier::Outcome::kNoRoom;
  if (outcome == Courier::Outcome::kAnswered) seat.note_answered();
  if (outcome != Courier::Outcome::kWorking) served_ = nullptr;
  return true;
}

}  // namespace engine::share
