#include "engine/light/bounce/great_lamps.hpp"

#include <algorithm>
#include <bit>

#include "engine/base/square_root.hpp"

namespace engine::light {
namespace {

// Of white, in kFullEnergy. A single block of that would give about what its flood does.
constexpr unsigned kRadiance = 24;
// A lamp's rim counts for nothing beside a face so many times as large.
constexpr unsigned kFaceToRim = 5;
constexpr int kReachForEachSide = 16;

struct Offset {
  Triple along;
  int squared;

  Offset(const Triple& from_point, const Triple& to_block) : along{}, squared(0) {
#pragma GCC unroll 3
    for (unsigned axis = 0; axis < 3; ++axis) {
      along[axis] = to_block[axis] - (from_point[axis] >> kPointBits);
      squared += along[axis] * along[axis];
    }
  }
};

// Of 256. It is flat for most of the way.
unsigned fade_of(const GreatLamps::Lamp& lamp, const Offset& offset) {
  if (offset.squared >= lamp.reach * lamp.reach) return 0;
  const unsigned way = offset.squared * lamp.per_reach >> 16;
  return 256 - (way * way * way >> 16);
}

// The share of a face's view that the lamp fills, in 65,536ths.
unsigned share_of_view(const GreatLamps::Lamp& lamp, const Triple& point, unsigned normal) {
  const Offset offset(point, lamp.middle);
  const int before = offset.along[axis_of(normal)] * sign_of(normal);
  const int under = -offset.along[axis_of(lamp.normal)] * sign_of(lamp.normal);
  if (before <= 0 || under <= 0) return 0;
  const unsigned fade = fade_of(lamp, offset);
  if (fade == 0) return 0;
  const auto squared = static_cast<unsigned>(offset.squared);
  const unsigned cosines = static_cast<unsigned>(before * under) * fade * 16 / squared;
  return cosines * 16 * lamp.area / (squared * 201 / 64 + lamp.area);
}

}  // namespace

[[gnu::cold]] int GreatLamps::examine(const FaceFinder::Faces& faces) {
  const Spot& brick = faces.brick;
  int effort = 0;
  ring_ = brick.ring;
  for (unsigned normal = 0; normal < kFaceCount; ++normal) {
    Draft& draft = drafts_[normal];
    Children glowing = 0;
    for (Children left = faces.fronts[normal]; left != 0; left &= left - 1, effort += 3) {
      const Spot front = brick.cell(std::countr_zero(left));
      const Block block = surroundings_.block_at(front.beside(opposite(normal)));
      const BlockType& type = surroundings_.type_of(block);
      if (!sheds_light(engine::type_of(block), type)) continue;
      glowing |= left & -left;
      ++draft.faces;
      const Energy colour = reflectance_of(type.side);
      for (unsigned n = 0; n < 3; ++n) {
        draft.colour[n] += colour[n];
        draft.sum[n] += front.middle()[n] >> kPointBits;
      }
    }
    if (glowing != 0) draft.front_points.add(brick.cell(most_central(glowing)).middle());
  }
  return effort;
}

[[gnu::cold]] GreatLamps::Lamp GreatLamps::finished(const Draft& draft, unsigned normal) const {
  Lamp lamp{};
  lamp.normal = normal;
  lamp.area = draft.faces << 2 * ring_;
  lamp.reach = std::min(kReachForEachSide * static_cast<int>(square_root(lamp.area)),
                        Surroundings::kFarthestRay);
  lamp.per_reach = (1 << 24) / (lamp.reach * lamp.reach);
  // What is deeply coloured, as lava is, glows far less than a white lamp.
  const unsigned luminance =
      (draft.colour[0] + 2 * draft.colour[1] + draft.colour[2]) / (4 * draft.faces);
  for (unsigned n = 0; n < 3; ++n) {
    lamp.middle[n] = draft.sum[n] / static_cast<int>(draft.faces);
    lamp.radiance[n] = draft.colour[n] / draft.faces * luminance * luminance * kRadiance >> 20;
  }
  lamp.rank = 256 * lamp.area / (32 + surroundings_.distance_to(lamp.middle, 0));
  // Where the cells that are drawn are coarser than its own, they may have swallowed it.
  const int coarsest = std::max(surroundings_.first_ring(), ring_);
  const int size = 1 << (kPointBits + coarsest);
  for (unsigned n = 0; n < kPoints; ++n) {
    Triple& point = lamp.points[n] =
        draft.front_points[(2 * n + 1) * draft.front_points.size() / (2 * kPoints)];
    if (coarsest == ring_) continue;
    int& height = point[axis_of(normal)];
    const int face = height - sign_of(normal) * (1 << (kPointBits + ring_ - 1));
    height = ((sign_of(normal) > 0 ? face + size - 1 : face) & -size) + sign_of(normal) * size / 2;
  }
  return lamp;
}

[[gnu::cold]] void GreatLamps::end_chunk() {
  const unsigned most = std::ranges::max_element(drafts_, {}, &Draft::faces)->faces;
  for (unsigned normal = 0; normal < kFaceCount; ++normal) {
    Draft& draft = drafts_[normal];
    if (may_be_among(draft.faces, ring_) && kFaceToRim * draft.faces >= most) {
      const Lamp lamp = finished(draft, normal);
      if (!lamps_.full()) {
        lamps_.add(lamp);
      } else if (Lamp& least = *std::ranges::min_element(lamps_.items(), {}, &Lamp::rank);
                 least.rank < lamp.rank) {
        least = lamp;
      }
    }
    draft.faces = 0;
    draft.colour = {};
    draft.sum = {};
    draft.front_points.clear();
  }
}

[[gnu::section(".text.bounce")]] unsigned GreatLamps::nearness_of(const Triple& point) const {
  unsigned nearness = 0;
  for (const Lamp& lamp : all()) {
    nearness = std::max(nearness, fade_of(lamp, Offset(point, lamp.middle)));
    if (nearness >= 192) return 256;
  }
  return nearness * 4 / 3;
}

// Each ray goes to a lamp that is chosen by how much of the light it would give.
[[gnu::section(".text.bounce")]] Energy GreatLamps::shine_on(const Triple& point, unsigned normal,
                                                             unsigned first, unsigned rays) const {
  std::array<unsigned, kMostLamps> so_far;
  Energy light{};
  for (unsigned n = 0; n < lamps_.size(); ++n) {
    const unsigned share = share_of_view(lamps_[n], point, normal);
#pragma GCC unroll 3
    for (unsigned channel = 0; channel < 3; ++channel) {
      light[channel] += lamps_[n].radiance[channel] * share >> 8;
    }
    so_far[n] = light[0] + light[1] + light[2];
  }
  const unsigned total = light[0] + light[1] + light[2];
  if (total == 0) return {};
  unsigned clear = 0;
  for (unsigned ray = first, n = 0; ray < first + rays; ++ray) {
    while (2 * kPoints * so_far[n] <= (2 * ray + 1) * total) ++n;
    if (surroundings_.sees(point, lamps_[n].points[ray])) ++clear;
  }
  // Past full, it keeps its hue.
  const unsigned brightest = std::ranges::max(light);
  const unsigned gain = (brightest > kFullEnergy ? 256 * kFullEnergy / brightest : 256) *
                        (rays == 1 ? kPoints : 1) * clear / kPoints;
  for (unsigned& channel : light) channel = channel * gain >> 8;
  return light;
}

}  // namespace engine::light
