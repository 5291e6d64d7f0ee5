#include "engine/world/save_schedule.hpp"

#include <utility>

namespace engine {

std::optional<Saver::Scope> SaveSchedule::tick(bool in_collapse) {
  pay_for_wear();
  const Saver& saver = world_.saver();
  const bool is_waiting = !saver.has_saved_every_change() && !saver.is_saving_chunks();
  ticks_with_changes_ = is_waiting ? ticks_with_changes_ + 1 : 0;
  if (ticks_with_changes_ >= kTicksPerLazySave && ticks_owed_ == 0) {
    ticks_with_changes_ = 0;
    return Saver::Scope::kEverything;
  }
  const unsigned period = world_.edits() == edits_at_save_ ? kTicksPerIdleSave
                          : in_collapse                    ? kTicksPerSaveInCollapse
                                                           : kTicksPerSave;
  if (++ticks_since_save_ < period) return std::nullopt;
  return Saver::Scope::kPlayersWork;
}

void SaveSchedule::note_save() {
  ticks_since_save_ = 0;
  edits_at_save_ = world_.edits();
}

// What a save wrote is paid for by that share of a lap's time.
void SaveSchedule::pay_for_wear() {
  if (ticks_owed_ > 0) --ticks_owed_;
  const std::uint32_t written = world_.saver().bytes_unprompted();
  if (const std::uint32_t bytes = written - std::exchange(bytes_charged_, written)) {
    ticks_owed_ += bytes * kTicksPerLap / world_.store().journal().log().capacity() + 1;
  }
}

}  // namespace engine
