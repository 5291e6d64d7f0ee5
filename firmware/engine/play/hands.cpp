#include "engine/play/hands.hpp"

#include <algorithm>

#include "engine/base/sight.hpp"

namespace engine {

void Hands::tick(Controls controls, const Bar& bar) {
  controls &= control::kDig | control::kPlace;
  if (controls != held_) ticks_held_ = 0;
  held_ = controls;
  if (ticks_held_++ % kTicksPerRepeat != 0 || controls == 0) return;
  const std::optional<Aim> aimed = aim();
  if ((controls & control::kDig) != 0) {
    if (aimed) dig(aimed->cell);
  } else if (bar.held().form == Item::Form::kBlast) {
    if (aimed) physics_.blast = {aimed->cell, aimed->before - aimed->cell};
  } else if (aimed) {
    place(aimed->before, bar, kBuilt);
  } else {
    place_first_block(bar);
  }
}

// Water is looked through, but not a portal.
std::optional<Hands::Aim> Hands::aim() {
  Grid& grid = physics_.grid;
  Sight sight(physics_.player.camera(), physics_.player.physique.reach());
  for (Int3 before = sight.cell(); sight.advance(); before = sight.cell()) {
    const Int3 cell = sight.cell();
    if (grid.matter(cell) != kAir || type_of(grid.cube(cell)) == blocks::kPortal) {
      return Aim{cell, before};
    }
  }
  return std::nullopt;
}

void Hands::dig(const Int3& cell) {
  const Contents dug = physics_.grid.at(cell);
  if (!physics_.grid.put(cell, {dug.custom ? dug.cube : kAir})) return;
  physics_.particles.burst(cell, dug, physics_.dice);
  physics_.stress.note_gap(cell);
}

// In empty space there is no face to build on. The block counts as ground, which holds anything.
void Hands::place_first_block(const Bar& bar) {
  const Walker& player = physics_.player;
  Sight sight(player.camera(), std::max(player.physique.reach() / 3, 2));
  if (!physics_.grid.is_deserted(sight.cell())) return;
  while (sight.advance()) {
  }
  place(sight.cell(), bar, 0);
}

void Hands::place(const Int3& cell, const Bar& bar, Block flags) {
  const Item& item = bar.held();
  Grid& grid = physics_.grid;
  const Walker& player = physics_.player;
  if (player.reaches_into(cell) || cell == player.camera().block() || grid.matter(cell) != kAir) {
    return;
  }
  const Block block = item.block | flags;
  const Contents contents = item.form == Item::Form::kCustom
                                ? Contents{grid.cube(cell), Custom{0, item.design, bar.turn, block}}
                                : Contents{block};
  if (grid.put(cell, contents)) physics_.stress.note_load(cell);
}

}  // namespace engine
