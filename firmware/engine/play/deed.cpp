#include "engine/play/deed.hpp"

#include "engine/content/ports.hpp"
#include "engine/play/tools/brush.hpp"

namespace engine {
namespace {

// The middle of a large animal may be some way beyond the part that is in reach.
constexpr int kLongestBack = 8;

void lay_on(const Stroke& stroke, Simulation& simulation) {
  if (stroke.change) simulation.put(stroke.change->cell, stroke.change->contents, Cause::kTool);
}

}  // namespace

bool Deed::is_possible_for(const Walker& walker, const World& world) const {
  const Catalogue& catalogue = world.catalogue();
  const bool has_design = item.form != Item::Form::kCustom || is_offered_design(item.design);
  if (kind > Kind::kRelease || turn >= 4 || !item.valid_with(catalogue.types) || !has_design) {
    return false;
  }
  if (kind == Kind::kRelease) return subject - 0U - kFirstOwnBreed < catalogue.own_breeds.size();
  if (kind == Kind::kFound && world.terrain().mode != TerrainMode::kNone) return false;
  return kind >= Kind::kPaint ||
         (are_within(aim.cell, walker.camera().block(), walker.physique.reach() + 1) &&
          are_within(aim.before, aim.cell, 1) && taxicab(aim.before - aim.cell) <= 1);
}

std::optional<Changed> edit_of(const Deed& deed, const Walker& walker, Simulation& simulation) {
  Grid& grid = simulation.grid;
  const Int3& cell = deed.cell();
  const Contents before = grid.at(cell);
  if (deed.kind == Deed::Kind::kDig) {
    if (!can_be_aimed_at(cell, grid)) return std::nullopt;
    return Changed{cell, before, {before.custom ? before.cube : kAir}, Cause::kDug};
  }
  if (simulation.entities.reaches_into(cell) || cell == walker.camera().block() ||
      grid.matter(cell) != kAir) {
    return std::nullopt;
  }
  const Item& item = deed.item;
  const Block block = item.block | (deed.kind == Deed::Kind::kPlace ? kBuilt : 0);
  const std::optional<std::uint8_t> design =
      item.form == Item::Form::kCustom ? item.design : design_of_type(item.block);
  const Contents after =
      design ? Contents{before.cube, mounted({0, *design, deed.turn, block}, cell - deed.aim.cell)}
             : Contents{block};
  return Changed{cell, before, after, Cause::kPlaced};
}

void carry_out(const Deed& deed, const Walker& walker, std::uint8_t seat, Systems& systems) {
  Simulation& simulation = systems.simulation;
  const auto& [kind, aim, item, turn, subject] = deed;
  switch (kind) {
    case Deed::Kind::kDig:
    case Deed::Kind::kPlace:
    case Deed::Kind::kFound:
      if (const std::optional<Changed> edit = edit_of(deed, walker, simulation)) {
        simulation.put(edit->cell, edit->after, edit->cause);
      }
      break;
    case Deed::Kind::kBlast:
      systems.falling.blast(aim.cell, aim.before - aim.cell);
      systems.creatures.startle(aim.cell);
      simulation.noises.add(Noise::kBlast, {aim.cell});
      break;
    case Deed::Kind::kUse: systems.machines.use(aim.cell); break;
    case Deed::Kind::kDecorate: lay_on(decorate(aim, item, turn, simulation), simulation); break;
    case Deed::Kind::kPaint: lay_on(paint(walker, item, simulation), simulation); break;
    case Deed::Kind::kFeed:
      systems.creatures.feed(subject, seat, walker.camera().block(),
                             walker.physique.reach() + kLongestBack);
      break;
    case Deed::Kind::kRelease:
      systems.creatures.release(subject, cell_in_mid_air(walker), seat);
      break;
  }
}

}  // namespace engine
