// Keeps the machines in step. Their updates run one step at a time, so that what a circuit does
// depends neither on the order within a step nor on how many ticks the step takes.
#pragma once

#include <array>
#include <cstdint>

#include "engine/simulation/update_queue.hpp"
#include "engine/systems/machines/steps.hpp"

namespace engine {

// What a part has been booked to do. The last three are for a piston that has looked at its rivals,
// and follow within the same step.
enum class Booking : std::uint8_t { kTurnOff, kTurnOn, kSenseAgain, kMove, kLeaveRow, kGiveWay };

// Where a piston's booking says that it points: a place in kFaces.
using Facing = std::optional<unsigned>;

class Agenda {
 public:
  using Lanes = std::array<UpdateKind, static_cast<unsigned>(BeatStep::kRest) + 1>;
  static constexpr unsigned kLongestWait = 60;

  // The machines' time. It stands at 0 while nothing is booked.
  struct Time {
    BeatStep step = BeatStep::kRest;
    std::uint8_t beat = 0;
    std::uint8_t beats_booked = 0;  // until the last booking is due

    friend bool operator==(const Time&, const Time&) = default;
    void fields(auto&& visit) { visit(step, beat, beats_booked); }
    bool valid() const { return step <= BeatStep::kRest && beats_booked <= kLongestWait; }
  };

  Agenda(UpdateQueue& updates, const Lanes& lanes) : updates_(updates), lanes_(lanes) {}

  // Begins a beat, if the last is over.
  void tick();
  // When an update of this step is done, and is about to leave its lane.
  void finish_update() {
    if (updates_.count_due(lane_of(time.step)) == 1) go_on_from(following(time.step));
  }

  // For the next time that the step comes. If the queue is crowded, the whole chunk gets it.
  void ask(BeatStep step, const Int3& cell, std::uint16_t detail = 0);
  void ask_for_chunk(BeatStep step, const Int3& cell);
  // Up to kLongestWait beats on.
  void book(const Int3& cell, Booking booking, unsigned beats, Facing facing = {});
  // For an update of BeatStep::kSwitch. One that is early is booked again, and gives nothing.
  std::optional<Booking> take_booking(const Update& update);
  // Calls `visit(cell, booking, front)` for each piston's booking of this beat that is not yet
  // done. Returns how many bookings it went through.
  unsigned for_each_piston(auto visit) const {
    updates_.for_each_due(lane_of(BeatStep::kSwitch), [&](const Update& update) {
      const Facing facing = facing_in(update);
      if (facing && beats_until(update) == 0)
        visit(update.cell, booking_in(update), kFaces[*facing]);
    });
    return updates_.count_due(lane_of(BeatStep::kSwitch));
  }

  Time time;

 private:
  static Booking booking_in(const Update& update) {
    return static_cast<Booking>(update.detail >> 8 & 15);
  }
  static Facing facing_in(const Update& update) {
    const unsigned face = (update.detail >> 12) - 1U;
    return face < kFaces.size() ? Facing(face) : std::nullopt;
  }
  unsigned beats_until(const Update& update) const {
    const std::uint8_t beats = update.detail - time.beat;
    return beats > kLongestWait ? 0 : beats;
  }
  static BeatStep following(BeatStep step) {
    return static_cast<BeatStep>(static_cast<unsigned>(step) + 1);
  }
  UpdateKind lane_of(BeatStep step) const { return lanes_[static_cast<unsigned>(step)]; }
  void go_on_from(BeatStep step);
  bool has_room() const {
    return updates_.size() < UpdateQueue::kCapacity - UpdateQueue::kPlacesKept;
  }
  void survey_chunks_round(const Int3& cell);

  UpdateQueue& updates_;
  Lanes lanes_;
};

}  // namespace engine
