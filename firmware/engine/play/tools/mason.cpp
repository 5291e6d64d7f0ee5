#include "engine/play/tools/mason.hpp"

#include <algorithm>

namespace engine {

namespace {

// An edit shows in the next frame, and so many can be patched in without making that late.
constexpr unsigned kMostUnshown = 400;

}  // namespace

bool Mason::has_window_caught_up() {
  if (std::ranges::any_of(simulation.world.open_chunks(), &OpenChunk::show_now)) return false;
  unshown_ = 0;
  return true;
}

// Plain cubes mean nothing to any system, and telling them all would take most of the time.
[[gnu::hot]] bool Mason::write(Changed& change, Liquids liquids) {
  const auto& [cell, before, after, cause] = change;
  const bool is_same = grid.cube(cell) == after.cube && grid.at(cell) == after;
  if (grid.stalled()) return false;
  if (is_same) {
    change.before = after;
    spend(1);
    return true;
  }
  if (unshown_ >= kMostUnshown && !has_window_caught_up()) grid.stall();
  if (!grid.apply({cell, after}, Author::kPlayer, change.before)) {
    if (grid.stalled()) return false;
    refused_ = simulation.world.can_hold(cell, after);
    change.before = after;
    spend(1);
    return true;
  }
  ++unshown_;
  spend(kEffortOfChange);
  if (before.custom || after.custom || liquids == Liquids::kHear ||
      (liquids == Liquids::kHearIfInvolved && (is_liquid(before.cube) || is_liquid(after.cube)))) {
    simulation.tell_systems(change);
    spend(kEffortOfChange);
  }
  return true;
}

[[gnu::hot]] bool Mason::put(const Int3& cell, const Contents& contents, Liquids liquids) {
  Changed change{cell, {}, contents, Cause::kTool};
  if (!write(change, liquids)) return false;
  if (change.before != contents) journal.note(change);
  return true;
}

bool Mason::put(const Int3& cell, const Contents& contents) {
  return put(cell, contents, Liquids::kHearIfInvolved);
}

bool Mason::has_liquid_outside(const Int3& cell, const CellBox& box) {
  return std::ranges::any_of(kFaces, [&](const Int3& step) {
    return !box.has(cell + step) && is_liquid(grid.cube(cell + step));
  });
}

[[gnu::hot]] bool Mason::put(const Int3& cell, const Contents& contents, const CellBox& box) {
  if (!box.has_on_surface(cell)) return put(cell, contents, Liquids::kAreNotTold);
  const bool lets_in = contents.cube == kAir && has_liquid_outside(cell, box);
  return put(cell, contents, lets_in ? Liquids::kHear : Liquids::kHearIfInvolved);
}

void Mason::note_chosen(Block block) {
  if (type_of(block) >= kNaturalTypes) return;
  Preferences preferences = simulation.world.catalogue().preferences;
  preferences.natural_types_placed |= std::uint64_t{1} << type_of(block);
  simulation.world.set_preferences(preferences);
}

[[gnu::hot]] bool Mason::restore(const Int3& cell, const Contents& contents) {
  Changed change{cell, {}, contents, Cause::kTool};
  return write(change, Liquids::kHearIfInvolved);
}

}  // namespace engine
