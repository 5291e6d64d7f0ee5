#include "engine/systems/churn/churn.hpp"

namespace engine {

Churn::Churn(Simulation& simulation)
    : System(simulation, 3),
      simulation_(simulation),
      flip_(simulation.updates.define<&Churn::flip>(*this, update_number(0),
                                                    Whereabouts::kNearPlayers)) {}

void Churn::start(unsigned per_tick, const Int3& eye) {
  started_ = true;
  corner_ = (eye & -kChunkSide) - Int3{kBox.x / 2, kBox.y, kBox.z};
  for (; per_tick > 0; --per_tick) schedule_another();
}

[[gnu::hot]] void Churn::schedule_another() {
  constexpr unsigned kColours = blocks::kPurple - blocks::kRed + 1;
  const std::uint32_t dice = scramble(++count_);
  const Int3 within{static_cast<int>(dice % kBox.x), static_cast<int>((dice >> 8) % kBox.y),
                    static_cast<int>((dice >> 16) % kBox.z)};
  const auto colour = static_cast<Block>(blocks::kRed + (dice >> 24) % kColours);
  simulation_.updates.schedule(flip_, {corner_ + within, colour}, 1);
}

// An empty cell gets the block that is the update's detail, and any other is emptied.
[[gnu::hot]] Verdict Churn::flip(const Update& update) {
  if (!started_) return Verdict::kDone;
  const bool is_empty = simulation_.grid.cube(update.cell) == kAir;
  simulation_.put(update.cell, {is_empty ? update.detail : kAir}, Cause::kQuiet);
  if (!simulation_.grid.stalled()) schedule_another();
  return Verdict::kDone;
}

}  // namespace engine
