// Cells are unit cubes centred on whole points. The mesh's box starts at the centre of the first,
// and along its longest side ends at the centre of the last, so faces on that box are kept.
#include <stb/stb_image.h>

#include <climits>
#include <cmath>

#include "host/volume/colours.hpp"
#include "host/volume/formats/mesh/mesh.hpp"

namespace volume::mesh {
namespace {

using Corners = std::array<Real3, 3>;

// Half a cell, and enough more that a face on the border between two cells meets both.
constexpr double kReach = 0.5 + 1e-5;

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

// By the theorem of separating axes, a cube meets the triangle if it is in 13 slabs. Along the axis
// that the triangle faces most, those leave one short run of each line of cells.
void for_each_cell_met(const Corners& corners, auto visit) {
  constexpr std::array kAxes{&Real3::x, &Real3::y, &Real3::z};
  constexpr std::array<Real3, 3> kUnits{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
  const Real3 normal = normal_of(corners);
  std::array<Slab, 13> slabs;
  slabs[3] = {normal, corners};
  int w = 0;
  for (int i = 0; i < 3; ++i) {
    slabs[i] = {kUnits[i], corners};
    for (int j = 0; j < 3; ++j)
      slabs[4 + 3 * i + j] = {cross(kUnits[i], corners[(j + 1) % 3] - corners[j]), corners};
    if (std::abs(normal.*kAxes[i]) > std::abs(normal.*kAxes[w])) w = i;
  }
  const int u = (w + 1) % 3, v = (w + 2) % 3;
  Real3 at;
  for (at.*kAxes[u] = std::ceil(slabs[u].low); at.*kAxes[u] <= slabs[u].high; ++(at.*kAxes[u])) {
    for (at.*kAxes[v] = std::ceil(slabs[v].low); at.*kAxes[v] <= slabs[v].high; ++(at.*kAxes[v])) {
      at.*kAxes[w] = 0;
      double first = slabs[w].low, last = slabs[w].high;
      for (const auto& [direction, low, high] : slabs) {
        const double start = dot(direction, at), slope = direction.*kAxes[w];
        if (slope != 0) {
          first = std::max(first, ((slope > 0 ? low : high) - start) / slope);
          last = std::min(last, ((slope > 0 ? high : low) - start) / slope);
        } else if (start < low || start > high) {
          last = -1;
        }
      }
      for (at.*kAxes[w] = std::ceil(first); at.*kAxes[w] <= last; ++(at.*kAxes[w]))
        visit(cast<int>(at));
    }
  }
}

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
  if (total > 0 && least(areas, {}) == Real3{}) return areas * (1 / total);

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

}  // namespace

struct Voxeliser::Texture {
  int width = 0, height = 0;
  std::unique_ptr<stbi_uc, void (*)(void*)> rgb{nullptr, stbi_image_free};

  // It has no pixels if the bytes are not a picture, or too large a one.
  explicit Texture(Bytes file) {
    const int size = static_cast<int>(std::min<std::size_t>(file.size(), INT_MAX));
    if (stbi_info_from_memory(file.data(), size, &width, &height, nullptr) == 0 ||
        std::max(width, height) > limit::kTextureSide || std::min(width, height) < 1) {
      return;
    }
    int channels = 0;
    rgb.reset(stbi_load_from_memory(file.data(), size, &width, &height, &channels, 3));
  }

  Real3 at(double u, double v, bool repeats) const {
    const auto texel = [&](double along, int count) {
      if (!std::isfinite(along)) return 0;
      return static_cast<int>(
          std::clamp((repeats ? along - std::floor(along) : along) * count, 0.0, count - 1.0));
    };
    const stbi_uc* const pixel =
        rgb.get() + 3 * ((height - 1 - texel(v, height)) * width + texel(u, width));
    return {to_linear(pixel[0] / 255.0), to_linear(pixel[1] / 255.0), to_linear(pixel[2] / 255.0)};
  }
};

Voxeliser::Voxeliser(const Header& header, Volume& volume)
    : volume_(volume),
      ranks_(volume.job()),
      materials_(header.materials),
      albedo_(volume.job().legend.add_attribute(kAlbedo)) {
  Job& job = volume.job();
  if (job.options.keep_attributes) normal_ = job.legend.add_attribute(kNormal);
  for (const auto& [name, bytes] : header.textures) {
    if (textures_.emplace_back(as_bytes(bytes)).rgb) continue;
    job.warnings.insert(fmt::format(
        "the texture {} is unreadable or over {} pixels wide, so a plain colour is used",
        printable(name), limit::kTextureSide));
  }
  const auto [width, height, depth] = cast<double>(header.high) - cast<double>(header.low);
  const double longest = std::max({width, height, depth});
  scale_ = longest > 0 ? (job.options.size - 1) / longest : 0;
  origin_ = cast<double>(header.low);
  if (job.options.z_up) origin_.y = header.high.y;
}

Voxeliser::~Voxeliser() = default;

Real3 Voxeliser::place(const Float3& position) const {
  const Real3 at = (cast<double>(position) - origin_) * scale_;
  return volume_.job().options.z_up ? Real3{at.x, at.z, -at.y} : at;
}

Value Voxeliser::colour_at(const Triangle& triangle, const Real3& weights) const {
  const auto& [a, b, c] = triangle.corners;
  const Real3 tint =
      mix({cast<double>(a.colour), cast<double>(b.colour), cast<double>(c.colour)}, weights);
  Real3 texel{1, 1, 1};
  const Material& material = materials_.at(triangle.material);
  if (material.texture >= 0 && textures_.at(material.texture).rgb) {
    texel = textures_[material.texture].at(dot(weights, {a.u, b.u, c.u}),
                                           dot(weights, {a.v, b.v, c.v}), material.repeats);
  }
  return {to_srgb(tint.x * texel.x), to_srgb(tint.y * texel.y), to_srgb(tint.z * texel.z)};
}

// A cell looks like the nearest triangle; but a lamp outranks the wall that it is set in.
void Voxeliser::paint(Int3 at, const Triangle& triangle, const Corners& corners) {
  constexpr double kStepsPerCell = 1 << 14;
  const Block base = materials_.at(triangle.material).base;
  const Real3 weights = nearest_weights(corners, cast<double>(at));
  const Real3 gap = mix(corners, weights) - cast<double>(at);
  const auto rank = static_cast<Block>(
      ((base == engine::blocks::kLamp ? 3 : 2) - std::sqrt(dot(gap, gap))) * kStepsPerCell);
  Block& best = ranks_.layer<Block>(region_of(at), kMaterial)[index_of(at)];
  if (rank < best) return;
  best = rank;
  volume_.set(at, base);
  volume_.set_value(albedo_, at, colour_at(triangle, weights));
  if (!normal_) return;
  const Real3 normal = normal_of(corners);
  const double length = std::sqrt(dot(normal, normal));
  volume_.set_value(*normal_, at, {normal.x / length, normal.y / length, normal.z / length});
}

void Voxeliser::add(const Triangle& triangle) {
  const auto& [a, b, c] = triangle.corners;
  const Corners corners{place(a.position), place(b.position), place(c.position)};
  for_each_cell_met(corners, [&](Int3 at) { paint(at, triangle, corners); });
}

void Voxeliser::finish() {
  ranks_ = Volume(volume_.job());
  if (volume_.job().options.fill) fill_inside(volume_, albedo_);
}

}  // namespace volume::mesh
