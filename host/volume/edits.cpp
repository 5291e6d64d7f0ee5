#include "host/volume/edits.hpp"

#include <array>

#include "engine/designs.hpp"
#include "host/volume/backdrop.hpp"

namespace volume {
namespace {

namespace design = engine::design;

// Copies solid cells, and the values of every cell.
void stamp(const Volume& model, Long3 offset, Volume& target) {
  const std::vector<Attribute>& attributes = model.job().legend.attributes;
  for (const auto& [key, region] : model.regions()) {
    for (int index = 0; index < kCells && key.w == 0; ++index) {
      const Long3 place = cast<std::int64_t>(cell_of(key, index)) + offset;
      const Cell cell = region.cell(index);
      if (cell.solid()) target.set(box_in_world(place, {1, 1, 1}).low, cell);
      for (std::size_t own = kFirstOwnAttribute; own < region.layers.size(); ++own) {
        if (!region.layers[own]) continue;
        const Value value = attributes[own].type.get(region.layer(own), index);
        if (!cell.solid() && value == Value{}) continue;
        target.set_value(static_cast<int>(own), box_in_world(place, {1, 1, 1}).low, value);
      }
    }
  }
}

// By turn.
constexpr std::array<Int3, 4> kBacks{{{0, 0, -1}, {1, 0, 0}, {0, 0, 1}, {-1, 0, 0}}};

bool is_post(const CustomCell& custom) {
  return custom.present && custom.design >= design::kFence &&
         custom.design < design::kPane + design::kArmSets;
}

void grow_arms(const Volume& volume, Int3 at, CustomCell& post) {
  const engine::BlockTable types = volume.job().legend.table();
  unsigned arms = 0;
  for (unsigned side = 0; side < kBacks.size(); ++side) {
    const auto [cube, custom] = volume.get(at + kBacks[side]);
    const bool holds = types.kind_of(cube) == engine::Kind::kSolid || is_post(custom) ||
                       (custom.present && custom.design == design::kGate);
    arms |= holds ? 1U << side : 0;
  }
  const auto [number, turn] = engine::with_arms(post.design, arms);
  post.design = number;
  post.turn = turn;
}

void follow_door(const Volume& volume, Int3 at, CustomCell& upper_half) {
  upper_half.turn = volume.get(at - Int3{0, 1, 0}).custom.turn;
}

// As in Minecraft: a stair across the back makes an outer corner, and one across the front an
// inner one, unless the flight goes straight on at that side.
void turn_corner(const Volume& volume, Int3 at, CustomCell& stair) {
  const auto turn_at = [&](unsigned side) -> std::optional<unsigned> {
    const CustomCell other = volume.get(at + kBacks[side % 4]).custom;
    if (!other.present || other.design != stair.design) return std::nullopt;
    return other.turn;
  };
  const unsigned turn = stair.turn;
  for (const bool outer : {true, false}) {
    const std::optional<unsigned> across = turn_at(outer ? turn : turn + 2);
    if (!across || *across % 2 == turn % 2 || turn_at(outer ? *across + 2 : *across) == turn)
      continue;
    stair.design += outer ? design::kOuterStairs : design::kInnerStairs;
    stair.turn = *across == (turn + 1) % 4 ? turn : *across;
    return;
  }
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

Volume moved(const Volume& model, const Options::Position& position) {
  Job& job = model.job();
  const Box bounds = model.bounds();
  Long3 corner = cast<std::int64_t>(position.corner);
  if (position.above_surface && job.base) {
    const Int3 middle =
        box_in_world(corner + Long3{bounds.size().x / 2, 0, bounds.size().z / 2}, {1, 1, 1}).low;
    corner.y += Backdrop(job.legend.settings, job.base.get()).surface(job, middle.x, middle.z);
  }
  Volume result(job);
  stamp(model, corner - cast<std::int64_t>(bounds.low), result);
  return result;
}

Volume laid_over_base(const Volume& model) {
  Job& job = model.job();
  Backdrop backdrop(job.legend.settings, job.base.get());
  Volume result(job);
  for (const auto& [key, region] : model.regions()) backdrop.load(key, result);
  stamp(model, {}, result);
  return result;
}

void join_loose_blocks(Volume& volume) {
  std::vector<std::pair<CustomCell*, CustomCell>> changes;  // each must see the others as they were
  for (const auto& [key, region] : volume.regions()) {
    const auto customs = region.layer<CustomCell>(kCustom);
    for (int index = 0; index < std::ssize(customs); ++index) {
      if (!customs[index].loose) continue;
      CustomCell& joined = changes.emplace_back(&customs[index], customs[index]).second;
      joined.loose = false;
      const auto join = is_post(joined)                   ? grow_arms
                        : joined.design == design::kPanel ? follow_door
                                                          : turn_corner;
      join(volume, cell_of(key, index), joined);
    }
  }
  for (const auto& [place, joined] : changes) *place = joined;
}

}  // namespace volume
