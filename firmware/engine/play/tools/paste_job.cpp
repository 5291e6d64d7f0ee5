#include "engine/play/tools/paste_job.hpp"

#include <algorithm>
#include <utility>

#include "engine/content/machines.hpp"

namespace engine {
namespace {

[[gnu::noinline]] std::optional<std::uint8_t> add_reflection(std::uint8_t number,
                                                             const Smart& smart, World& world) {
  Design design = world.catalogue().types.design(number);
  for (auto* row = design.cells.begin(); row != design.cells.end(); row += Design::kSide) {
    std::reverse(row, row + Design::kSide);
  }
  design.smart = smart;
  return world.find_or_add(design);
}

}  // namespace

// Returns how many cells it looked at.
int PasteJob::read_layer() {
  const Clip& clip = *clipboard_.clip();
  const CellBox layer = sweep_.layer();
  const Int3& low = sweep_.box().low;
  const auto in_clip = [&](const Int3& cell) {
    return orientation_.inverse().moved(cell - low, sweep_.box().size());
  };
  const CellBox source = CellBox::between(in_clip(layer.low), in_clip(layer.high));
  int cells = 0;
  has_layer_ = false;
  const auto take = [&](const Int3& cell, const Contents& contents) {
    ++cells;
    if (!source.has(cell)) return;
    if (!std::exchange(has_layer_, true)) layer_.fill({});
    in_layer(low + orientation_.moved(cell, clip.size())) = contents;
  };
  for (int z = source.low.z & -kChunkSide; z <= source.high.z; z += kChunkSide) {
    for (int x = source.low.x & -kChunkSide; x <= source.high.x; x += kChunkSide) {
      clip.for_each_in(clip.sheet_holding({x, source.low.y, z}), take);
    }
  }
  return cells;
}

// The world gains the mirror image of a design of its own. If it is full, the design stays.
// NOLINTNEXTLINE(misc-no-recursion): a smart block's other design is an earlier one
std::uint8_t PasteJob::reflected_design(std::uint8_t number, World& world) {
  if (reflections_[number] != 0) return reflections_[number];
  reflections_[number] = number;
  Smart smart = world.catalogue().types.smart(number);
  if (smart.is_smart()) smart.when_on = reflected_design(smart.when_on, world);
  return reflections_[number] = add_reflection(number, smart, world).value_or(number);
}

Custom PasteJob::reflected(const Custom& custom, World& world) {
  Custom unturned = custom;
  unturned.turn = 0;
  if (custom.design < kFirstOwnDesign) {
    unturned = mirrored(unturned);
  } else {
    unturned.design = reflected_design(custom.design, world);
  }
  if (custom.coat != 0) {
    const auto back = static_cast<std::uint8_t>((4 - unturned.turn) % 4);
    unturned.coat =
        world.find_or_add(Coat{custom.coat, Coat::Form::kMirror, back}).value_or(custom.coat);
  }
  unturned.turn = (unturned.turn + 4 - custom.turn) % 4;
  return unturned;
}

const Contents& PasteJob::as_pasted(const Contents& contents, Mason& mason) {
  if (contents == last_) return last_pasted_;
  last_ = contents;
  last_pasted_ = clipboard_.in_world(contents);
  if (auto& custom = last_pasted_.custom) {
    if (orientation_.mirrored) {
      const bool searches = custom->coat != 0 || custom->design >= kFirstOwnDesign;
      custom = reflected(*custom, mason.simulation.world);
      mason.spend(searches ? Mason::kEffortPerSlice : 2);
    }
    custom->turn = (custom->turn + orientation_.turn) % 4;
    custom->block |= kBuilt;
    mason.note_chosen(custom->block);
  } else if (mason.grid.is_solid(last_pasted_.cube)) {
    last_pasted_.cube |= kBuilt;
    mason.note_chosen(last_pasted_.cube);
  }
  return last_pasted_;
}

bool PasteJob::step(Mason& mason) {
  while (!sweep_.is_over() && mason.can_go_on()) {
    if (!has_layer_) {
      mason.spend(8 + read_layer());
      if (!has_layer_) sweep_.leave_layer();
      continue;
    }
    const Int3 cell = sweep_.cell();
    if (const Contents& contents = in_layer(cell); contents == Contents{}) {
      mason.spend(1);
    } else if (!mason.put(cell, as_pasted(contents, mason))) {
      break;
    }
    has_layer_ = cell != sweep_.layer().high;
    sweep_.advance();
  }
  return sweep_.is_over();
}

}  // namespace engine
