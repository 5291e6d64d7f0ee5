// Where the players and the machines meet: hands, feet, and doors that swing.
#include "engine/systems/machines/machines.hpp"

namespace engine {
namespace {

// Its block after a hand has worked it.
Block used(const Custom& part, const BlockTable& types) {
  using namespace design;
  const unsigned pose = pose_of(part.block);
  if (part.design == kButton) return part.block | kOn;
  if (part.design == kDelay) return with_pose(part.block, (pose + 1) % kDelayTicks.size());
  if (part.design == kPiston && !is_on(part)) {
    return with_pose(part.block, (pose + 1) % (kFacingDown + 1));
  }
  const bool flips = part.design == kLever || is_hinged(part.design) ||
                     types.smart(part.design).trigger == Smart::Trigger::kUse;
  return flips ? part.block ^ kOn : part.block;
}

}  // namespace

// It is saved as promptly as an edit, but there is nothing in it to undo.
void Machines::use(const Int3& cell) {
  Changed changed{cell, {}, grid_.at(cell), Cause::kWorld};
  std::optional<Custom>& part = changed.after.custom;
  if (!part || used(*part, grid_.types()) == part->block) return;
  part->block = used(*part, grid_.types());
  if (!grid_.apply({cell, changed.after}, Author::kPlayer, changed.before)) return;
  simulation_.tell_systems(changed);
  note_swing(cell, *part);
}

// After a change to it, which may have left someone inside its new shape.
void Machines::note_swing(const Int3& cell, const Custom& custom) {
  const bool swings = is_hinged(custom.design) || custom.design >= kFirstOwnDesign;
  if (swings && simulation_.entities.reaches_into(cell)) ticks_to_make_way_ = 2;
}

void Machines::meet(Walker& walker) {
  if (!walker.is_present()) return;
  if (ticks_to_make_way_ > 0) make_way(walker);
  const Bounds box = walker.bounds();
  const Int3 first = box.low >> kPositionFractionBits;
  const Int3 last = (box.high - Int3{1, 1, 1}) >> kPositionFractionBits;
  for (Int3 at = first; at.z <= last.z; ++at.z) {
    for (at.x = first.x; at.x <= last.x; ++at.x) {
      const Int3 cell = walker.feet().corner + at;
      Contents contents = grid_.at(cell);
      std::optional<Custom>& plate = contents.custom;
      if (!plate || plate->design != design::kPressurePlate || is_on(*plate)) continue;
      plate->block |= kOn;
      simulation_.put(cell, contents, Cause::kWorld);
    }
  }
}

// The shortest step aside that frees them. With none, they climb out as from anything else.
void Machines::make_way(Walker& walker) {
  constexpr int kStride = kTexel / 2;
  const Position feet = walker.feet();
  const Bounds box = walker.bounds();
  if (!grid_.obstructs(feet.corner, box)) return;
  const int furthest = walker.physique.half_width() + kUnit / 2;
  for (int length = kStride; length <= furthest && !grid_.stalled(); length += kStride) {
    for (const Int3& way : kBacks) {
      const Int3 by = way * length;
      if (!grid_.obstructs(feet.corner, {box.low + by, box.high + by})) {
        return walker.stand_at(feet.moved(by));
      }
    }
  }
}

}  // namespace engine
