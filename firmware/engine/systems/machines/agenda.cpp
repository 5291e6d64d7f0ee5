#include "engine/systems/machines/agenda.hpp"

#include <algorithm>

namespace engine {
namespace {

// Beyond so many, as in a large fill, it is quicker to go through their chunks.
constexpr unsigned kMostSurveys = 256;

}  // namespace

void Agenda::go_on_from(BeatStep step) {
  while (step != BeatStep::kRest && updates_.count_due(lane_of(step)) == 0) step = following(step);
  time.step = step;
  updates_.reopen(lane_of(step));
}

// The step that was under way may have emptied unseen, if its updates are in another dimension.
void Agenda::tick() {
  go_on_from(time.step);
  if (time.step != BeatStep::kRest) return;
  if (time.beats_booked == 0) {
    time.beat = 0;
  } else {
    ++time.beat;
    --time.beats_booked;
  }
  go_on_from(BeatStep::kSwitch);
}

[[gnu::section(".text.wires")]] void Agenda::ask(BeatStep step, const Int3& cell,
                                                 std::uint16_t detail) {
  const UpdateKind lane = lane_of(step);
  if (step == BeatStep::kSurvey || step == BeatStep::kRest) {
    const bool is_one_of_many = updates_.count_due(lane_of(BeatStep::kSurvey)) >= kMostSurveys;
    if (is_one_of_many || !has_room()) return survey_chunks_round(cell);
  } else if (!has_room()) {
    return ask_for_chunk(step, cell);
  }
  updates_.schedule_once(lane, {cell, detail});
}

void Agenda::ask_for_chunk(BeatStep step, const Int3& cell) {
  updates_.schedule_once(lane_of(step), {cell & -kChunkSide, kWholeChunk});
}

void Agenda::survey_chunks_round(const Int3& cell) {
  constexpr Int3 kReach{kSignalReach, kSignalReach, kSignalReach};
  const Int3 first = (cell - kReach) >> kChunkBits, last = (cell + kReach) >> kChunkBits;
  for (Int3 at = first; at.y <= last.y; ++at.y) {
    for (at.z = first.z; at.z <= last.z; ++at.z) {
      for (at.x = first.x; at.x <= last.x; ++at.x)
        ask_for_chunk(BeatStep::kSurvey, at * kChunkSide);
    }
  }
}

// A beat takes at least a tick, so a booking is never late in the queue. Its detail has the beat.
void Agenda::book(const Int3& cell, Booking booking, unsigned beats, Facing facing) {
  if (!has_room()) return survey_chunks_round(cell);
  const std::uint8_t due = time.beat + beats;
  time.beats_booked = std::max<unsigned>(time.beats_booked, beats);
  const auto detail = static_cast<std::uint16_t>((facing ? *facing + 1 : 0) << 12 |
                                                 static_cast<unsigned>(booking) << 8 | due);
  updates_.schedule_once(lane_of(BeatStep::kSwitch), {cell, detail}, beats);
}

std::optional<Booking> Agenda::take_booking(const Update& update) {
  if (beats_until(update) == 0) return booking_in(update);
  book(update.cell, booking_in(update), beats_until(update), facing_in(update));
  return std::nullopt;
}

}  // namespace engine
