#include "engine/play/hands.hpp"

#include <algorithm>

#include "engine/base/sight.hpp"

namespace engine {
namespace {

struct Aim {
  Int3 cell;
  Int3 before;  // the cell that it is seen from
};

// Water is looked through, but not a portal.
std::optional<Aim> aim_of(const Walker& walker, Grid& grid) {
  Sight sight(walker.camera(), walker.physique.reach());
  for (Int3 before = sight.cell(); sight.advance() && !grid.stalled(); before = sight.cell()) {
    const Int3 cell = sight.cell();
    if (grid.matter(cell) != kAir || type_of(grid.cube(cell)) == blocks::kPortal) {
      return Aim{cell, before};
    }
  }
  return std::nullopt;
}

void dig(const Int3& cell, Simulation& simulation) {
  const Contents dug = simulation.grid.at(cell);
  simulation.put(cell, {dug.custom ? dug.cube : kAir}, Cause::kDug);
}

void place(const Int3& cell, const Walker& walker, const Bar& bar, Block flags,
           Simulation& simulation) {
  Grid& grid = simulation.grid;
  if (simulation.entities.reaches_into(cell) || cell == walker.camera().block() ||
      grid.matter(cell) != kAir) {
    return;
  }
  const Item& item = bar.held();
  const Block block = item.block | flags;
  const Contents contents = item.form == Item::Form::kCustom
                                ? Contents{grid.cube(cell), Custom{0, item.design, bar.turn, block}}
                                : Contents{block};
  simulation.put(cell, contents, Cause::kPlaced);
}

}  // namespace

void Hands::tick(Controls controls, const Walker& walker, const Bar& bar, Systems& systems) {
  controls &= control::kDig | control::kPlace;
  const unsigned held_for = controls == held_ ? ticks_held_ : 0;
  if (empty_chunks_ > 0) {
    place_first_block(walker, bar, systems.simulation);
  } else if (controls != 0 && held_for % kTicksPerRepeat == 0) {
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
    if (aim) systems.falling.blast(aim->cell, aim->before - aim->cell);
  } else if (aim) {
    place(aim->before, walker, bar, kBuilt, simulation);
  } else if (simulation.world.terrain().mode == TerrainMode::kNone) {
    place_first_block(walker, bar, simulation);
  }
}

// In empty space there is no face to build on. The block counts as ground, which holds anything.
void Hands::place_first_block(const Walker& walker, const Bar& bar, Simulation& simulation) {
  Sight sight(walker.camera(), std::max(walker.physique.reach() / 3, 2));
  for (int& n = empty_chunks_; n < 27; ++n) {
    const Int3 aside = Int3{n % 3 - 1, n / 3 % 3 - 1, n / 9 - 1} * kChunkSide;
    if (simulation.grid.has_block_near(sight.cell() + aside, sight.cell())) return;
    if (simulation.grid.stalled()) return;
  }
  while (sight.advance()) {
  }
  place(sight.cell(), walker, bar, 0, simulation);
}

}  // namespace engine
