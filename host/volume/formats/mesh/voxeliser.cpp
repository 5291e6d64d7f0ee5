// Cells are unit cubes centred on whole points. The mesh's box starts at the centre of the first,
// and along its longest side ends at the centre of the last, so faces on that box are kept.
#include "host/volume/formats/mesh/voxeliser.hpp"

#include <cmath>

#include "host/volume/colours.hpp"

namespace volume::mesh {
namespace {

using Corners = std::array<Real3, 3>;

// Half a cell, and enough more that a face on the border between two cells meets both.
constexpr double kReach = 0.5 + 1e-5;
// Beyond this, the square of an area would overflow.
constexpr double kFarthest = 1e60;

Real3 normal_of(const Corners& corners) {
  return cross(corners[1] - corners[0], corners[2] - corners[0]);
}

// The centres of the cubes that are not parted from a triangle along one direction.
struct Slab {
  Real3 direction;
  double low = 0, high = 0;

  Slab() = default;
  Slab(const Real3& along, const Corners& corners) : direction(along) {
    const double reach = kReach * (std::abs(along.x) + std::abs(along.y) + std::abs(along.z));
    const auto [first, last] =
        std::minmax({dot(along, corners[0]), dot(along, corners[1]), dot(along, corners[2])});
    low = first - reach;
    high = last + reach;
  }
};

// The whole steps from `start` along an axis that stay within all the slabs; first > last if none.
std::pair<double, double> run_within(std::span<const Slab> slabs, const Real3& start,
                                     double Real3::* axis) {
  double first = -INFINITY, last = INFINITY;
  for (const auto& [direction, low, high] : slabs) {
    const double offset = dot(direction, start), slope = direction.*axis;
    if (slope != 0) {
      first = std::max(first, ((slope > 0 ? low : high) - offset) / slope);
      last = std::min(last, ((slope > 0 ? high : low) - offset) / slope);
    } else if (offset < low || offset > high) {
      return {1, 0};
    }
  }
  return {std::ceil(first), last};
}

// By the theorem of separating axes, a cube meets the triangle if it is in 13 slabs. Five of them
// bound its shadow along the axis that it faces most, and all leave one short run along that axis.
void for_each_cell_met(const Corners& corners, auto visit) {
  constexpr std::array kAxes{&Real3::x, &Real3::y, &Real3::z};
  constexpr std::array<Real3, 3> kUnits{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
  const Real3 normal = normal_of(corners);
  int w = 0;
  for (int i = 1; i < 3; ++i) {
    if (std::abs(normal.*kAxes[i]) > std::abs(normal.*kAxes[w])) w = i;
  }
  const int u = (w + 1) % 3, v = (w + 2) % 3;
  std::array<Slab, 13> slabs{Slab{kUnits[u], corners}, {kUnits[v], corners}};
  for (int i = 0; i < 3; ++i) {
    for (int j = 0; j < 3; ++j) {
      slabs[2 + 3 * i + j] = {cross(kUnits[(w + i) % 3], corners[(j + 1) % 3] - corners[j]),
                              corners};
    }
  }
  slabs[11] = {kUnits[w], corners};
  slabs[12] = {normal, corners};
  const std::span<const Slab> shadow = std::span(slabs).first(5), rest = std::span(slabs).last(8);
  for (auto [row, last_row] = run_within(shadow.first(1), {}, kAxes[u]); row <= last_row; ++row) {
    for (auto [column, last] = run_within(shadow, kUnits[u] * row, kAxes[v]); column <= last;
         ++column) {
      const Real3 foot = kUnits[u] * row + kUnits[v] * column;
      for (auto [depth, deepest] = run_within(rest, foot, kAxes[w]); depth <= deepest; ++depth) {
        visit(cast<int>(foot + kUnits[w] * depth));
      }
    }
  }
}

double length_of(const Real3& vector) { return std::sqrt(dot(vector, vector)); }

Real3 mix(const Corners& values, const Real3& weights) {
  return values[0] * weights.x + values[1] * weights.y + values[2] * weights.z;
}

// The corners' weights at the point of the triangle that is nearest to `point`.
Real3 nearest_weights(const Corners& corners, const Real3& point) {
  const Real3 normal = normal_of(corners);
  const auto area = [&](int from, int to) {
    return dot(normal, cross(corners[from] - point, corners[to] - point));
  };
  const Real3 areas{area(1, 2), area(2, 0), area(0, 1)};
  const double total = areas.x + areas.y + areas.z;
  if (total > 0 && least(areas, {}) == Real3{}) {
    return {areas.x / total, areas.y / total, areas.z / total};  // 1 / total may overflow
  }

  Real3 best{1, 0, 0};
  double least_distance = INFINITY;
  for (int from = 0; from < 3; ++from) {
    const Real3 edge = corners[(from + 1) % 3] - corners[from], offset = point - corners[from];
    const double along =
        dot(edge, edge) > 0 ? std::clamp(dot(offset, edge) / dot(edge, edge), 0.0, 1.0) : 0;
    const Real3 gap = offset - edge * along;
    if (dot(gap, gap) >= least_distance) continue;
    least_distance = dot(gap, gap);
    best = from == 0   ? Real3{1 - along, along, 0}
           : from == 1 ? Real3{0, 1 - along, along}
                       : Real3{along, 0, 1 - along};
  }
  return best;
}

class Voxeliser {
 public:
  Voxeliser(const Extent& extent, bool heed_alpha, Volume& volume)
      : volume_(volume),
        claims_(volume.job()),
        heed_alpha_(heed_alpha),
        origin_(extent.low),
        albedo_(volume.job().legend.add_attribute(kAlbedo)) {
    Job& job = volume.job();
    if (job.options.keep_attributes) normal_ = job.legend.add_attribute(kNormal);
    const auto [width, height, depth] = extent.high - extent.low;
    const double longest = std::max({width, height, depth});
    scale_ = longest > 1 / kFarthest ? (job.options.size - 1) / longest : 0;
    if (job.options.z_up) origin_.y = extent.high.y;
    if ((extent.area * scale_ + extent.length) * scale_ > limit::kCells) {
      refuse("its faces would cover more than {} cells in all; choose a smaller size",
             limit::kCells);
    }
  }

  void add(const Triangle& triangle) {
    const auto& [a, b, c] = triangle.corners;
    const Corners corners{place(a.position), place(b.position), place(c.position)};
    for_each_cell_met(corners, [&](Int3 at) { paint(at, triangle, corners); });
  }

  // Clears the cells that holes have won. Returns whether any is left.
  bool finish() {
    bool any = false;
    for (const auto& [key, region] : claims_.regions()) {
      const std::span<const Claim> claims = region.layer<Claim>(kMaterial);
      for (int index = 0; index < kCells; ++index) {
        const Claim claim = claims[index];
        if (claim.rank == 0) continue;
        if (claim.firm || !claim.hole) {
          any = true;
          continue;
        }
        volume_.set(cell_of(key, index), kAir);
        volume_.set_value(albedo_, cell_of(key, index), {});
        if (normal_) volume_.set_value(*normal_, cell_of(key, index), {});
      }
    }
    return any;
  }

 private:
  // A hole that faces a cell's centre clears it, though the edge of the next triangle may be opaque
  // where it grazes the cell. It does not clear another surface that passes through.
  struct Claim {
    Block rank : 14;  // how well the cell's colour suits it; 0 if it has none
    Block hole : 1;
    Block firm : 1;
  };
  static_assert(sizeof(Claim) == sizeof(Block));

  Real3 place(const Real3& position) const {
    const Real3 at = (position - origin_) * scale_;
    return volume_.job().options.z_up ? Real3{at.x, at.z, -at.y} : at;
  }

  // Pictures are read a hair inside the triangle, or its edge would wrap to their far side.
  Shade shade_at(const Triangle& triangle, const Corners& corners, const Real3& weights) const {
    constexpr double kHair = 0.002;  // cells
    constexpr Real3 kMiddle{1 / 3.0, 1 / 3.0, 1 / 3.0};
    const auto point_at = [&](const Real3& w) {
      return blend(triangle.corners, std::array{w.x, w.y, w.z});
    };
    const double to_middle = length_of(mix(corners, kMiddle - weights));
    const Corner point = point_at(weights + (kMiddle - weights) * (kHair / (to_middle + kHair)));
    return shade(*triangle.material, point_at(weights).colour,
                 triangle.mapped ? &point.coordinates : nullptr, heed_alpha_);
  }

  // A cell looks like the nearest triangle; but a lamp outranks the wall that it is set in.
  void paint(Int3 at, const Triangle& triangle, const Corners& corners) {
    constexpr double kStepsPerCell = (1 << 13) - 1;
    const Material& material = *triangle.material;
    const Real3 weights = nearest_weights(corners, cast<double>(at));
    const Real3 gap = mix(corners, weights) - cast<double>(at), normal = normal_of(corners);
    const auto rank = static_cast<Block>(
        ((material.glows_all_over() ? 2 : 1) - std::min(length_of(gap), 0.9)) * kStepsPerCell);
    Claim& claim = claims_.layer<Claim>(region_of(at), kMaterial)[index_of(at)];
    if (claim.firm && rank < claim.rank) return;

    const Shade look = shade_at(triangle, corners, weights);
    const bool faces_centre = length_of(cross(gap, normal)) <= 1e-6 * length_of(normal);
    if (look.base == kAir) {
      claim.hole = claim.hole || faces_centre;
      return;
    }
    claim.firm = claim.firm || faces_centre || !material.has_mapped_holes();
    if (rank < claim.rank) return;
    claim.rank = rank;
    volume_.set(at, look.base);
    volume_.set_value(albedo_, at, {to_srgb(look.rgb.x), to_srgb(look.rgb.y), to_srgb(look.rgb.z)});
    if (!normal_) return;
    const double length = length_of(normal);
    volume_.set_value(*normal_, at, {normal.x / length, normal.y / length, normal.z / length});
  }

  Volume& volume_;
  Volume claims_;  // in place of its material
  bool heed_alpha_;
  Real3 origin_;
  double scale_ = 0;
  int albedo_;
  std::optional<int> normal_;
};

}  // namespace

Extent::Extent(const Mesh& mesh) : low{INFINITY, INFINITY, INFINITY}, high(Real3{} - low) {
  mesh([&](const Triangle& triangle) {
    check_triangle_count(static_cast<double>(++triangles));
    const auto& [a, b, c] = triangle.corners;
    const Corners corners{a.position, b.position, c.position};
    for (const Real3& at : corners) {
      if (!(length_of(at) < kFarthest)) refuse("a vertex's position is not a finite number");
      low = least(low, at);
      high = greatest(high, at);
    }
    area += length_of(normal_of(corners)) / 2;
    length += std::max({length_of(corners[0] - corners[1]), length_of(corners[1] - corners[2]),
                        length_of(corners[2] - corners[0])});
  });
}

bool voxelise(const Mesh& mesh, const Extent& extent, bool heed_alpha, Volume& volume) {
  Voxeliser voxeliser(extent, heed_alpha, volume);
  std::uint64_t done = 0;
  mesh([&](const Triangle& triangle) {
    voxeliser.add(triangle);
    if (++done % 256 != 0) return;
    volume.job().progress(static_cast<double>(done) / static_cast<double>(extent.triangles));
  });
  return voxeliser.finish();
}

}  // namespace volume::mesh
