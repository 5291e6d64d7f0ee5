#include "host/run/scripted_input.hpp"

namespace host {

ScriptStep ScriptedInput::tick(const ScriptStep& live) {
  playing_ = next_ < script_.size();
  ScriptStep step = live;
  step.ticks = 1;
  if (playing_) {
    const ScriptStep& scripted = script_[next_];
    step = ticks_played_ == 0 ? scripted : scripted.held();
    step.ticks = scripted.ticks == 0 ? 0 : 1;
    if (++ticks_played_ >= scripted.ticks) {
      ++next_;
      ticks_played_ = 0;
    }
  }
  cycles_left_ += static_cast<std::int64_t>(step.ticks * kTickCycles);
  if (recording_) append(recorded_, step);
  return step;
}

}  // namespace host
