// Switches, wires, logic, lamps, doors, pistons and smart blocks: docs/design/machines.md. All that
// they hold is in their blocks and in the queue, but for the Agenda's time.
#pragma once

#include "engine/physics/walker.hpp"
#include "engine/simulation/simulation.hpp"
#include "engine/systems/machines/agenda.hpp"
#include "engine/systems/machines/circuit.hpp"
#include "engine/systems/machines/piston.hpp"

namespace engine {

class Machines final : public System {
 public:
  static constexpr unsigned kButtonBeats = 60;
  // A pressure plate looks this often whether anyone is still on it.
  static constexpr unsigned kPlateBeats = 30;

  explicit Machines(Simulation& simulation);

  // These two are pieces of a tick: if the grid stalls, call them again.

  // Works what is in the cell by hand, if anything.
  void use(const Int3& cell);
  // Before a player moves: they press the plates under them, and make way for a door.
  void meet(Walker& walker);
  // Only the second half of that, whether or not a door is known to have swung.
  void make_way(Walker& walker);

  void reset() override;
  void move() override;
  void hear(const Changed& changed) override;
  void leave_dimension() override { swept_ = 0; }
  void add_to(Digest& digest) const override;
  storage::Bytes write(storage::Buffer out) override;
  void read(storage::Bytes bytes) override;

 private:
  template <BeatStep Of>
  UpdateKind define(Whereabouts whereabouts = Whereabouts::kAnywhere);
  template <BeatStep Of>
  Verdict handle(const Update& update) {
    return take_turn(Of, update);
  }
  Verdict take_turn(BeatStep step, const Update& update);
  Verdict sweep(BeatStep step, const Int3& corner);

  // Each step's work in one cell.
  void switch_part(const Update& update);
  void survey(const Update& update);
  void spread(const Int3& cell, bool on);
  void sense(const Int3& cell);

  void ask_for_survey(const Changed& changed);
  bool set_conductor(const Int3& cell, const Contents& contents);
  void work_piston(const Int3& cell, const Contents& contents, Booking booking);
  Booking weigh_rivals(const Piston::Stroke& stroke, bool pulls);
  void note_swing(const Int3& cell, const Custom& custom);
  void spend(int effort) {
    if (!grid_.stalled()) simulation_.updates.spend(effort);
  }

  Simulation& simulation_;
  Grid& grid_;
  Circuit circuit_;
  Agenda agenda_;
  unsigned swept_ = 0;  // the cells of the chunk at the head of the step's lane that are done
  unsigned ticks_to_make_way_ = 0;
  bool is_spreading_ = false;  // the change that it is hearing of needs no survey
};

}  // namespace engine
