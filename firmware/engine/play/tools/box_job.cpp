#include "engine/play/tools/box_job.hpp"

namespace engine {
namespace {

// A painted cube counts as the cube.
Block type_in(const Contents& contents) {
  return type_of(contents.custom ? contents.custom->block : contents.cube);
}

}  // namespace

BoxJob BoxJob::replace(const CellBox& box, const std::optional<Contents>& old,
                       const Contents& contents) {
  BoxJob job = fill(box, contents);
  job.replaces_ = true;
  job.old_ = old;
  if (!old || type_in(*old) >= kNaturalTypes) return job;
  for (Block type = 1; type < kNaturalTypes; ++type) {
    if (built_in_name(type) == built_in_name(type_in(*old))) job.old_shades_ |= 1ULL << type;
  }
  return job;
}

bool BoxJob::is_to_be_replaced(const Contents& contents, const Grid& grid) const {
  if (!old_) return contents.custom || grid.is_solid(contents.cube);
  const Block type = type_in(contents);
  return design_in(contents) == design_in(*old_) &&
         (type < kNaturalTypes ? (old_shades_ >> type & 1) != 0 : type == type_in(*old_));
}

[[gnu::hot]] bool BoxJob::step(Mason& mason) {
  for (const CellBox& box = sweep_.box(); !sweep_.is_over() && mason.can_go_on();) {
    const Int3& cell = sweep_.cell();
    if (!replaces_) {
      mason.put(cell, box.has_on_surface(cell) ? surface_ : inside_, box);
    } else if (is_to_be_replaced(mason.grid.at(cell), mason.grid)) {
      mason.put(cell, surface_);
    } else if (!mason.grid.stalled()) {
      mason.spend(2);
    }
    if (!mason.grid.stalled()) sweep_.advance();
  }
  return sweep_.is_over();
}

}  // namespace engine
