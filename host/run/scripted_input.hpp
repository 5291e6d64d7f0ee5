// Input on the machine's own clock, one tick at a time, so that it is the same on every run.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#include "gen/regs.hpp"
#include "host/config/script.hpp"

namespace host {

inline constexpr std::uint64_t kTickCycles = regs::kCpuHz / engine::kTicksPerSecond;

// Plays a script, and then passes on live input. It can record both.
class ScriptedInput {
 public:
  ScriptedInput(Script script, bool recording)
      : script_(std::move(script)), recording_(recording) {}

  // The script's last tick is not over yet.
  bool playing() const { return playing_ || next_ < script_.size(); }
  bool in_use() const { return recording_ || playing(); }

  // The machine may run for this long before the next call of tick().
  std::uint64_t cycles_to_tick() const { return cycles_left_ > 0 ? cycles_left_ : 0; }
  void pass(std::uint64_t cycles) { cycles_left_ -= static_cast<std::int64_t>(cycles); }
  // The input for the next tick. `live` counts only once the script is over.
  ScriptStep tick(const ScriptStep& live);

  const Script& recorded() const { return recorded_; }

 private:
  Script script_;
  bool recording_;
  std::size_t next_ = 0;
  unsigned ticks_played_ = 0;  // of that step
  bool playing_ = false;
  std::int64_t cycles_left_ = 0;
  Script recorded_;
};

}  // namespace host
