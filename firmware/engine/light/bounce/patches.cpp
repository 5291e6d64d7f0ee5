#include "engine/light/bounce/patches.hpp"

#include <algorithm>
#include <bit>

namespace engine::light {
namespace {

constexpr unsigned kWhole = 128;
// Light bounces fully where the flood has this level, and fades out with it.
constexpr unsigned kLevelForAll = 4;
constexpr int kMostFacesOfAStep = 4;

}  // namespace

[[gnu::cold]] void Patches::start(unsigned most, bool is_day, Arena first, Arena second) {
  patches_ = first.take<Patch>(kMost);
  group_numbers_ = first.take<std::uint16_t>(kSlots);
  outlines_ = second.take<Outline>(kMost);
  groups_ = second.take<Group>(kMostChunks);
  most_ = std::min(most, kMost);
  is_day_ = is_day;
  count_ = group_count_ = bricks_ = 0;
}

bool Patches::begin_chunk(unsigned slot) {
  if (group_count_ == kMostChunks) return false;
  groups_[group_count_].slot = slot;
  next_ = count_;
  next_brick_ = 0;
  return true;
}

void Patches::close_bricks_before(unsigned brick) {
  while (next_brick_ <= brick) groups_[group_count_].firsts[next_brick_++] = next_;
}

void Patches::end_chunk() {
  if (next_ == count_) return;
  close_bricks_before(kChildren);
  group_numbers_[groups_[group_count_].slot] = group_count_;
  ++group_count_;
  count_ = next_;
}

inline std::optional<bool> Patches::describe(const Spot& brick, Children fronts,
                                             Patch& patch) const {
  for (Children left = fronts; left != 0;) {
    const unsigned child = most_central(left);
    left &= ~(Children{1} << child);
    const Spot front = brick.cell(child);
    const Block block = surroundings_.block_at(front.beside(opposite(patch.normal)));
    const BlockType& type = surroundings_.type_of(block);
    if (type.emissive) continue;

    const Energy reflectance = reflectance_of(patch.normal == kTop ? type.top : type.side);
    const CellLight light = surroundings_.light_at(front);
#pragma GCC unroll 3
    for (unsigned n = 0; n < 3; ++n) {
      patch.at[n] = static_cast<std::int16_t>(front.at[n]);
      patch.reflectance[n] = reflectance[n];
      patch.flood[n] = CellLight::lamp_light(light.lamps[n]);
    }
    const bool is_daylit = is_day_ && block >= kNaturalTypes;
    patch.sky = light.sky_share();
    patch.takes_sky = is_daylit ? std::min(2 * (kWhole - patch.sky), kWhole) : 0;
    const unsigned flooded = std::min<unsigned>(std::ranges::max(light.lamps), kLevelForAll);
    // The outside of a hall would take as many patches again, for nothing.
    const bool may_be_lit =
        light.sky != CellLight::kFull || lamps_.any_before(front.middle(), patch.normal);
    patch.takes = std::max({kWhole * flooded / kLevelForAll, unsigned{patch.takes_sky},
                            may_be_lit ? lamps_.nearness_of(front.middle()) / 2 : 0});
    return patch.takes != 0 || (is_daylit && lamps_.all().empty());
  }
  return std::nullopt;
}

[[gnu::section(".text.bounce")]] bool Patches::add_brick(const FaceFinder::Faces& faces) {
  // Many may turn out not to matter, so their count too must be bounded.
  if (++bricks_ > most_ + (most_ > kMostForSmallLamps ? most_ : most_ / 4)) return false;
  close_bricks_before(faces.number);
  const auto& [number, brick, room, fronts] = faces;
  Children left = 0;
  unsigned ways = 0;
  for (const Children some : fronts) {
    left |= some;
    ways += some != 0 ? 1 : 0;
  }
  while (left != 0) {
    unsigned end = next_;
    bool matters = false;
    const bool is_whole = room == last_whole_room_ || room == ~Children{0};
    const Children pocket = is_whole ? room : reached_from(left & -left, room);
    if (pocket == room && !is_whole) last_whole_room_ = room;
    left &= ~pocket;
    std::array<int, kFaceCount> sizes{};
    unsigned largest = 0;
    for (unsigned normal = 0; normal < kFaceCount && pocket == room; ++normal) {
      if (fronts[normal] == 0) continue;
      sizes[normal] = ways == 1 ? 1 : std::popcount(fronts[normal]);
      if (sizes[normal] > sizes[largest]) largest = normal;
    }
    for (unsigned normal = 0; normal < kFaceCount; ++normal) {
      if ((fronts[normal] & pocket) == 0) continue;
      // The steps of a slanting wall take the light of its face.
      if (sizes[normal] <= kMostFacesOfAStep && 2 * sizes[normal] < sizes[largest] &&
          normal != kTop && largest != kTop) {
        continue;
      }
      if (end == most_) return false;
      Patch& patch = patches_[end];
      outlines_[end] = {fronts[normal] & pocket, pocket};
      patch.links.fill(end);
      patch.ring = brick.ring;
      patch.normal = normal;
      patch.fills_brick = pocket == room && normal == largest;
      const std::optional<bool> verdict = describe(brick, outlines_[end].fronts, patch);
      if (verdict) ++end;
      matters = matters || verdict == true;
    }
    if (matters) next_ = end;
  }
  return true;
}

inline PatchNumber Patches::find(unsigned slot, const Spot& cell, auto fits) const {
  const Group* const group = group_of(slot);
  if (group == nullptr) return kNone;
  const unsigned brick = number_of(cell.at) / kChildren;
  for (PatchNumber n = group->firsts[brick]; n < group->firsts[brick + 1]; ++n) {
    if (fits(patches_[n])) return n;
  }
  return kNone;
}

[[gnu::section(".text.bounce")]] PatchNumber Patches::met_by(
    const Surroundings::Landing& landing) const {
  PatchNumber for_steps = kNone;
  const PatchNumber own = find(landing.slot, landing.front, [&](const Patch& patch) {
    if (patch.fills_brick) for_steps = &patch - patches_.data();
    return patch.normal == landing.normal &&
           has(outline_of(patch).fronts, number_of(landing.front.at) % kChildren);
  });
  return own != kNone ? own : for_steps;
}

// Straight out from the lower one, and then across.
[[gnu::cold]] bool Patches::is_a_step_away(const Patch& lower, const Patch& higher) const {
  const Triple foot = lower.front().middle(), top = higher.front().middle();
  Triple corner = foot;
  corner[axis_of(lower.normal)] = top[axis_of(lower.normal)];
  return surroundings_.sees(foot, corner) && surroundings_.sees(corner, top);
}

// It looks onwards along each axis, and the patch that it finds links back. A slope may go on a
// brick higher or lower.
void Patches::link(PatchNumber number) {
  Patch& patch = patches_[number];
  for (unsigned side = 1; side < patch.links.size(); side += 2) {
    const unsigned face = side_of(patch.normal, side);
    const Spot next = patch.front().beside(face, 4);
    const Children beyond = across(outlines_[number].pocket, face);
    PatchNumber found = kNone;
    for (const int rise : {0, -4, 4}) {
      const Spot there = rise == 0 ? next : next.beside(patch.normal, rise);
      found = find(there.chunk().slot(), there, [&](const Patch& other) {
        if (other.normal != patch.normal) return false;
        if (rise == 0) return (outline_of(other).pocket & beyond) != 0;
        return is_a_step_away(rise > 0 ? patch : other, rise > 0 ? other : patch);
      });
      if (found != kNone) break;
    }
    if (found == kNone) continue;
    patch.links[side] = found;
    patches_[found].links[side - 1] = number;
  }
}

}  // namespace engine::light
