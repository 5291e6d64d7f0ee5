#include "engine/play/hands.hpp"

#include "engine/content/ports.hpp"
#include "engine/play/aim.hpp"

namespace engine {
namespace {

void dig(const Int3& cell, Simulation& simulation) {
  const Contents dug = simulation.grid.at(cell);
  simulation.put(cell, {dug.custom ? dug.cube : kAir}, Cause::kDug);
}

void place(const Aim& aim, const Walker& walker, const Bar& bar, Block flags,
           Simulation& simulation) {
  const Int3& cell = aim.before;
  Grid& grid = simulation.grid;
  if (simulation.entities.reaches_into(cell) || cell == walker.camera().block() ||
      grid.matter(cell) != kAir) {
    return;
  }
  const Item& item = bar.held();
  const Block block = item.block | flags;
  const std::optional<std::uint8_t> design =
      item.form == Item::Form::kCustom ? item.design : design_of_type(item.block);
  const Contents contents =
      design ? Contents{grid.cube(cell), mounted({0, *design, bar.turn, block}, cell - aim.cell)}
             : Contents{block};
  simulation.put(cell, contents, Cause::kPlaced);
}

// A door is thin, so the eye may be in its cell, which the line of sight leaves out.
void use(const Walker& walker, Systems& systems) {
  Grid& grid = systems.simulation.grid;
  const Int3 eye = walker.camera().block();
  const std::optional<Aim> aim = aim_of(walker, grid);
  const Custom near = grid.at(eye).custom.value_or(Custom{});
  const Custom far = aim ? grid.at(aim->cell).custom.value_or(Custom{}) : Custom{};
  const bool is_far_meant = is_on(near) ? is_machine(far, grid.types()) : is_switch(far.design);
  if (is_hinged(near.design) && !is_far_meant) {
    systems.machines.use(eye);
  } else if (aim) {
    systems.machines.use(aim->cell);
  }
}

}  // namespace

bool Hands::are_due(Controls controls) const {
  controls &= control::kDig | control::kPlace;
  return controls != 0 && (controls != held_ || ticks_held_ % kTicksPerRepeat == 0);
}

void Hands::tick(Controls controls, const Walker& walker, const Bar& bar, Systems& systems) {
  const bool uses = (controls & control::kUse) != 0;
  if (uses && !used_) use(walker, systems);
  if (systems.simulation.grid.stalled()) return;
  used_ = uses;

  controls &= control::kDig | control::kPlace;
  const unsigned held_for = controls == held_ ? ticks_held_ : 0;
  if (empty_chunks_ > 0) {
    place_first_block(walker, bar, systems.simulation);
  } else if (are_due(controls)) {
    act(controls, walker, bar, systems);
  }
  if (systems.simulation.grid.stalled()) return;
  held_ = controls;
  ticks_held_ = held_for + 1;
  empty_chunks_ = 0;
}

void Hands::act(Controls controls, const Walker& walker, const Bar& bar, Systems& systems) {
  Simulation& simulation = systems.simulation;
  const std::optional<Aim> aim = aim_of(walker, simulation.grid);
  if (simulation.grid.stalled()) return;
  if ((controls & control::kDig) != 0) {
    if (aim) dig(aim->cell, simulation);
  } else if (bar.held().form == Item::Form::kBlast) {
    if (!aim) return;
    systems.falling.blast(aim->cell, aim->before - aim->cell);
    simulation.noises.add(Noise::kBlast, {aim->cell});
  } else if (aim) {
    place(*aim, walker, bar, kBuilt, simulation);
  } else if (simulation.world.terrain().mode == TerrainMode::kNone) {
    place_first_block(walker, bar, simulation);
  }
}

// In empty space there is no face to build on. The block counts as ground, which holds anything.
void Hands::place_first_block(const Walker& walker, const Bar& bar, Simulation& simulation) {
  const Int3 eye = walker.camera().block();
  for (int& n = empty_chunks_; n < 27; ++n) {
    const Int3 aside = Int3{n % 3 - 1, n / 3 % 3 - 1, n / 9 - 1} * kChunkSide;
    if (simulation.grid.has_block_near(eye + aside, eye)) return;
    if (simulation.grid.stalled()) return;
  }
  const Int3 cell = cell_in_mid_air(walker);
  place({cell - kUp, cell}, walker, bar, 0, simulation);
}

}  // namespace engine
