#include "host/volume/edits.hpp"

#include <array>

#include "engine/content/machines.hpp"

namespace volume {
namespace {

namespace design = engine::design;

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
    const bool gate = custom.design == design::kGate || custom.design == design::kSwingGate ||
                      custom.design == design::kOpenGate;
    const bool like_a_cube =
        custom.design >= engine::kFirstOwnDesign &&
        std::ranges::count(types.own_designs()[custom.design - engine::kFirstOwnDesign].cells,
                           kAir) == 0;
    const bool holds =
        types.kind_of(cube) == engine::Kind::kSolid || is_post(custom) || gate || like_a_cube;
    arms |= holds ? 1U << side : 0;
  }
  const auto [number, turn] = engine::with_arms(post.design, arms);
  post.design = number;
  post.turn = turn;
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

bool is_stairs(const CustomCell& custom) { return custom.design < design::kSlab; }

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

void join_loose_blocks(Volume& volume) {
  std::vector<std::pair<CustomCell*, CustomCell>> changes;  // each must see the others as they were
  for (const auto& [key, region] : volume.regions()) {
    const auto customs = region.layer<CustomCell>(kCustom);
    for (int index = 0; index < std::ssize(customs); ++index) {
      if (!customs[index].loose) continue;
      CustomCell& joined = changes.emplace_back(&customs[index], customs[index]).second;
      joined.loose = false;
      const auto join = is_post(joined)                  ? grow_arms
                        : is_stairs(joined)              ? turn_corner
                        : joined.design == design::kDoor ? join_door
                                                         : join_panel;
      join(volume, cell_of(key, index), joined);
    }
  }
  for (const auto& [place, joined] : changes) *place = joined;
}

}  // namespace volume
