#include "engine/play/hands.hpp"

#include "engine/content/ports.hpp"

namespace engine {
namespace {

// A door is thin, so the eye may be in its cell, which the line of sight leaves out.
std::optional<Int3> cell_to_use(const Walker& walker, Grid& grid) {
  const Int3 eye = walker.camera().block();
  const std::optional<Aim> aim = aim_of(walker, grid);
  const Custom near = grid.at(eye).custom.value_or(Custom{});
  const Custom far = aim ? grid.at(aim->cell).custom.value_or(Custom{}) : Custom{};
  const bool is_far_meant = is_on(near) ? is_machine(far, grid.types()) : is_switch(far.design);
  if (is_hinged(near.design) && !is_far_meant) return eye;
  return aim ? std::optional(aim->cell) : std::nullopt;
}

}  // namespace

bool Hands::are_due(Controls controls) const {
  controls &= control::kDig | control::kPlace;
  return controls != 0 && (controls != held_ || ticks_held_ % kTicksPerRepeat == 0);
}

void Hands::tick(Controls controls, const Walker& walker, const Bar& bar, Simulation& simulation,
                 Doer& doer) {
  Grid& grid = simulation.grid;
  const bool uses = (controls & control::kUse) != 0;
  const std::optional<Int3> used = uses && !used_ ? cell_to_use(walker, grid) : std::nullopt;
  if (used && !grid.stalled()) doer.perform({Deed::Kind::kUse, {*used, *used}});
  if (grid.stalled()) return;
  used_ = uses;

  controls &= control::kDig | control::kPlace;
  const unsigned held_for = controls == held_ ? ticks_held_ : 0;
  const std::optional<Deed> deed = empty_chunks_ > 0   ? choose_first_block(walker, bar, grid)
                                   : are_due(controls) ? choose(controls, walker, bar, simulation)
                                                       : std::nullopt;
  if (deed && !grid.stalled()) doer.perform(*deed);
  if (grid.stalled()) return;
  held_ = controls;
  ticks_held_ = held_for + 1;
  empty_chunks_ = 0;
}

std::optional<Deed> Hands::choose(Controls controls, const Walker& walker, const Bar& bar,
                                  Simulation& simulation) {
  using enum Deed::Kind;
  const std::optional<Aim> aim = aim_of(walker, simulation.grid);
  if (simulation.grid.stalled()) return std::nullopt;
  const Deed::Kind kind = (controls & control::kDig) != 0         ? kDig
                          : bar.held().form == Item::Form::kBlast ? kBlast
                                                                  : kPlace;
  if (aim) return kind == kPlace ? Deed{kind, *aim, bar.held(), bar.turn} : Deed{kind, *aim};
  if (kind != kPlace || simulation.world.terrain().mode != TerrainMode::kNone) return std::nullopt;
  return choose_first_block(walker, bar, simulation.grid);
}

// In empty space there is no face to build on.
std::optional<Deed> Hands::choose_first_block(const Walker& walker, const Bar& bar, Grid& grid) {
  const Int3 eye = walker.camera().block();
  for (int& n = empty_chunks_; n < 27; ++n) {
    const Int3 aside = Int3{n % 3 - 1, n / 3 % 3 - 1, n / 9 - 1} * kChunkSide;
    if (grid.has_block_near(eye + aside, eye) || grid.stalled()) return std::nullopt;
  }
  const Int3 cell = cell_in_mid_air(walker);
  return Deed{Deed::Kind::kFound, {cell - kUp, cell}, bar.held(), bar.turn};
}

}  // namespace engine
