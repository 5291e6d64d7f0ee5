#include "host/volume/edits.hpp"

#include "engine/content/joining.hpp"

namespace volume {
namespace {

namespace design = engine::design;

engine::Contents contents_at(const Volume& volume, Int3 at) {
  const auto [cube, custom] = volume.get(at);
  if (!custom.present) return {cube};
  return {cube, custom.in_chunk()};
}

void join_as_placed(const Volume& volume, Int3 at, CustomCell& cell) {
  engine::Neighbours neighbours{.sides = {}, .above = contents_at(volume, at + Int3{0, 1, 0})};
  for (std::size_t side = 0; side < engine::kBacks.size(); ++side) {
    neighbours.sides[side] = contents_at(volume, at + engine::kBacks[side]);
  }
  const engine::Custom custom =
      engine::joined(*contents_at(volume, at).custom, neighbours, volume.job().legend.table());
  cell.block = custom.block;
  cell.design = custom.design;
  cell.turn = custom.turn;
}

void mount_switch(const Volume& volume, Int3 at, CustomCell& cell) {
  const engine::BlockTable types = volume.job().legend.table();
  const auto can_hold = [&](Int3 step) {
    const auto [cube, custom] = contents_at(volume, at + step);
    return custom ? types.is_bulky(custom->design) : types.kind_of(cube) == engine::Kind::kSolid;
  };
  if (!can_hold(engine::kBacks[cell.turn]) && can_hold({0, -1, 0})) {
    cell.block = engine::with_pose(cell.block, engine::kFacingUp);
  }
}

// Each half has from the other what it lacks: the upper one knows only the hinge.
void join_door(const Volume& volume, Int3 at, CustomCell& half) {
  const CustomCell below = volume.get(at - Int3{0, 1, 0}).custom;
  const CustomCell above = volume.get(at + Int3{0, 1, 0}).custom;
  if (below.design == design::kDoor) {
    half.turn = below.turn;
    half.block |= below.block & engine::kOn;
  } else if (above.design == design::kDoor) {
    half.block |= above.block & engine::kFlipped;
  }
}

// A lower half is loose only if it is open, and then it is turned as for a left hinge.
void join_panel(const Volume& volume, Int3 at, CustomCell& half) {
  const CustomCell below = volume.get(at - Int3{0, 1, 0}).custom;
  const CustomCell above = volume.get(at + Int3{0, 1, 0}).custom;
  if (below.present && below.design == half.design) {
    half.turn = below.turn + (below.loose ? half.turn : 0);
  } else if (above.loose && above.design == half.design) {
    half.turn += above.turn;
  }
}

auto joiner_of(std::uint8_t number, LooseDoors doors) {
  if (number == design::kDoor && doors == LooseDoors::kHalves) return join_door;
  if (engine::can_join(number)) return join_as_placed;
  return engine::can_tilt(number) ? mount_switch : join_panel;
}

}  // namespace

void crop(Volume& volume, const Box& area) {
  volume.remove_regions([&](const Key& key, const Region& region) {
    const Box kept = box_of(key) & area;
    if (kept.empty() || key.w != 0) return true;
    for (int index = 0; index < kCells && kept != box_of(key); ++index) {
      if (area.has(cell_of(key, index))) continue;
      for (std::size_t attribute = 0; attribute < region.layers.size(); ++attribute) {
        if (!region.layers[attribute]) continue;
        volume.job().legend.attributes[attribute].type.put(region.layer(attribute), index, {});
      }
    }
    return false;
  });
}

void join_loose_blocks(Volume& volume, LooseDoors doors) {
  std::vector<std::pair<CustomCell*, CustomCell>> changes;  // each must see the others as they were
  for (const auto& [key, region] : volume.regions()) {
    const auto customs = region.layer<CustomCell>(kCustom);
    for (int index = 0; index < std::ssize(customs); ++index) {
      if (!customs[index].loose) continue;
      CustomCell& joined = changes.emplace_back(&customs[index], customs[index]).second;
      joined.loose = false;
      joiner_of(joined.design, doors)(volume, cell_of(key, index), joined);
    }
  }
  for (const auto& [place, joined] : changes) *place = joined;
}

}  // namespace volume
