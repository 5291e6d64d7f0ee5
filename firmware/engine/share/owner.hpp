// Lets guests into this machine's world: docs/design/sharing.md. Nothing here waits for them.
#pragma once

#include <array>
#include <cstdint>

#include "engine/share/seat.hpp"

namespace engine::share {

// It takes 400 KB.
class Owner final : ChangeWatcher {
 public:
  // `chance` should differ from one run to the next.
  Owner(Play& play, Carrier& carrier, std::uint32_t chance);
  Owner(const Owner&) = delete;
  Owner& operator=(const Owner&) = delete;
  // Between ticks, and last of all: sends the guests away.
  void close();

  // At any time. It changes nothing of the world.
  void receive(Bytes datagram);
  // At each tick of the clock, with the time of day.
  void keep_time(std::uint16_t minute);
  // As often, but only between the game's ticks: does what the guests ask.
  void act(bool saves_are_kept);
  // A short step of telling them what has changed, and of answering them. False if there is none.
  bool step();

  unsigned guests() const { return std::ranges::count_if(seats_, &Seat::is_present); }

 private:
  void note_change(const ChunkAddress& chunk, unsigned cell) override;
  bool step_courier();

  World& world_;
  std::array<Seat, kMostGuests> seats_;
  unsigned next_to_step_ = 0;
  Courier courier_{world_};
  Seat* served_ = nullptr;  // by that
  std::uint8_t served_epoch_ = 0;
  unsigned next_to_serve_ = 0;
  std::array<Box, kMostBoxes> boxes_;
};

}  // namespace engine::share
