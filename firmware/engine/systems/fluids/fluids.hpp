// Water and lava that fall, spread and drain: docs/design/nature.md.
#pragma once

#include <cstdint>

#include "engine/systems/fluids/pools.hpp"

namespace engine {

// A change *stirs* the cells round it some ticks later. Each of them then *settles*: it takes the
// level that its neighbours give it, which may be a change in its turn.
class Fluids final : public System {
 public:
  // Ticks from one cell to the next.
  static constexpr std::uint16_t kWaterPace = 6, kLavaPace = 30;

  explicit Fluids(Simulation& simulation);

  void reset() override;
  void hear(const Changed& changed) override;
  void leave_dimension() override { reset(); }
  void add_to(Digest& digest) const override;

 private:
  // A stir's detail: what the change was.
  static constexpr std::uint16_t kForeign = 1;  // not a fluid's own
  static constexpr std::uint16_t kOfFloor = 2;  // what lies on the cell may now spread, or not
  static constexpr std::uint16_t kEbb = 4;      // water has gone from it
  static constexpr std::uint16_t kSlow = 8;     // long enough ago for lava to move

  // Those that an update has yet to settle: up to a cell's neighbours and theirs.
  using Unsettled = List<Int3, 1 + kFaces.size() * (1 + kFaces.size())>;

  Verdict stir(const Update& update);
  Verdict sleep(const Update& update);
  void list_stirred(const Update& update);
  Verdict sweep(const Update& update);
  void schedule_sweeps(const Int3& cell);
  // Returns whether it has settled them all.
  bool settle(Unsettled& cells, bool lava_may_move);
  void settle(const Int3& cell, bool lava_may_move);

  Simulation& simulation_;
  Grid& grid_;
  UpdateQueue& updates_;
  UpdateKind stir_;
  UpdateKind sweep_;
  Pools pools_;
  Unsettled stirred_;
  Unsettled swept_;
  unsigned cells_swept_ = 0;
};

}  // namespace engine
