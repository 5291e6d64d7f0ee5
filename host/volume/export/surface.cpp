#include "host/volume/export/surface.hpp"

#include <cctype>
#include <tuple>

#include "host/volume/refusal.hpp"

namespace volume {
namespace {

using engine::Material;
using engine::Substance;

constexpr std::array<Int3, 3> kAxes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};

// Gives each look of a face a number when it is first seen, and says which block hides which.
class Paints {
 public:
  Paints(const Legend& legend, bool coloured) : legend_(legend), coloured_(coloured) {
    const engine::BlockTable types = legend.table();
    for (int type = 1; type < engine::kMostBlockTypes; ++type) {
      const Substance substance = coloured ? types[type].substance : Substance::kSolid;
      densities_[type] = substance == Substance::kWater   ? 1
                         : substance == Substance::kGlass ? 2
                                                          : 3;
    }
  }

  bool shows(Block type, Block beside) const { return densities_[type] > densities_[beside]; }
  unsigned of(Block type, bool top) {
    std::optional<unsigned>& number = of_face_[type][top ? 1 : 0];
    return number ? *number : number.emplace(coloured_ ? number_for(type, top) : 0);
  }
  std::vector<Paint> take() { return std::move(paints_); }

 private:
  unsigned number_for(Block block, bool top) {
    constexpr double kWaterOpacity = 0.6, kGlassOpacity = 0.4;
    const BlockType type = legend_.type_of(block);
    const Material material = type.mix[0].material;
    const Paint paint{.name = {},
                      .rgb = (top ? type.top : type.side) & 0xFF'FFFF,
                      .opacity = type.substance == Substance::kWater   ? kWaterOpacity
                                 : type.substance == Substance::kGlass ? kGlassOpacity
                                                                       : 1,
                      .glows = type.emissive,
                      .is_metal = material == Material::kMetal,
                      .has_grain = material != Material::kPlain};
    const auto [known, is_new] = by_look_.try_emplace(
        {paint.rgb, type.substance, paint.glows, paint.is_metal}, paints_.size());
    if (!is_new) return known->second;
    std::string name(legend_.name_of(block));
    for (char& letter : name) {
      if (std::isalnum(static_cast<unsigned char>(letter)) == 0) letter = '_';
    }
    paints_.emplace_back(paint).name = fmt::format("{}_{}", name, known->second);
    return known->second;
  }

  const Legend& legend_;
  bool coloured_;
  std::array<std::uint8_t, engine::kMostBlockTypes> densities_{};
  std::array<std::array<std::optional<unsigned>, 2>, engine::kMostBlockTypes> of_face_{};
  std::map<std::tuple<std::uint32_t, Substance, bool, bool>, unsigned> by_look_;
  std::vector<Paint> paints_;
};

// One of the six ways out of a cell.
struct Way {
  int axis, facing;

  Int3 step() const { return kAxes[axis] * facing; }
  bool is_up() const { return axis == 1 && facing > 0; }
};
constexpr std::array<Way, 6> kWays{{{0, -1}, {0, 1}, {1, -1}, {1, 1}, {2, -1}, {2, 1}}};

class SurfaceFinder {
 public:
  SurfaceFinder(const Volume& volume, const Box& bounds, bool coloured)
      : volume_(volume),
        corner_(bounds.low),
        shapes_(volume.job().legend),
        paints_(volume.job().legend, coloured) {}

  Surface find() {
    for (const auto& [key, region] : volume_.regions()) {
      if (key.w == 0 && key.level == 0) add_region(key, region);
    }
    faces_.merge();
    return {std::move(faces_), paints_.take()};
  }

 private:
  using Shape = CellShapes::Number;

  void add_region(const Key& key, const Region& region) {
    std::array<Shape, kCells> shapes{};
    for (int index = 0; index < kCells; ++index) {
      shapes[index] = shapes_.number_of(region.cell(index));
    }
    const Box box = box_of(key);
    for (int index = 0; index < kCells; ++index) {
      const Shape shape = shapes[index];
      if (shape == kAir) continue;
      const Int3 at = cell_of(key, index);
      for (const Way& way : kWays) {
        const Int3 next = at + way.step();
        const Shape beside =
            box.has(next) ? shapes[index_of(next)] : shapes_.number_of(volume_.get(next));
        if (!CellShapes::is_cube(shape) || !CellShapes::is_cube(beside)) {
          add_texel_faces(at, faces_towards(shape, beside, way));
        } else if (paints_.shows(shape, beside)) {
          add_square(faces_, shape, way, (at - corner_) * kStepsInBlock, kStepsInBlock);
        }
      }
    }
  }

  // A face of the cube whose lowest corner is `low`.
  void add_square(Faces& faces, Block type, const Way& way, Int3 low, int side) {
    const Steps at{low.x, low.y, low.z};
    const int u = at[(way.axis + 1) % 3], v = at[(way.axis + 2) % 3];
    faces.add({paints_.of(type, way.is_up()), way.axis, at[way.axis] + (way.facing > 0 ? side : 0)},
              {u, v, u + side, v + side, way.facing});
  }

  // Those of a cell at the origin that look one way, when the next cell that way is `beside`.
  const Faces& faces_towards(Shape shape, Shape beside, const Way& way) {
    const auto [known, is_new] = texel_faces_.try_emplace({shape, beside, way.axis, way.facing});
    Faces& faces = known->second;
    if (!is_new) return faces;
    constexpr Box kCell{{}, {kTexelsInBlock, kTexelsInBlock, kTexelsInBlock}};
    kCell.for_each([&](Int3 at) {
      const Int3 next = at + way.step();
      const Block type = shapes_.texel(shape, at);
      const Block hider = kCell.has(next)
                              ? shapes_.texel(shape, next)
                              : shapes_.texel(beside, next - way.step() * kTexelsInBlock);
      if (paints_.shows(type, hider))
        add_square(faces, type, way, at * kStepsInTexel, kStepsInTexel);
    });
    faces.merge();
    return faces;
  }

  void add_texel_faces(Int3 cell, const Faces& faces) {
    const Int3 low = (cell - corner_) * kStepsInBlock;
    const Steps at{low.x, low.y, low.z};
    for (const auto& [plane, patches] : faces.planes()) {
      const int u = at[(plane.axis + 1) % 3], v = at[(plane.axis + 2) % 3];
      for (const auto& [u0, v0, u1, v1, facing] : patches) {
        faces_.add({plane.paint, plane.axis, plane.at + at[plane.axis]},
                   {u + u0, v + v0, u + u1, v + v1, facing});
      }
    }
  }

  const Volume& volume_;
  Int3 corner_;
  CellShapes shapes_;
  Paints paints_;
  std::map<std::tuple<Shape, Shape, int, int>, Faces> texel_faces_;
  Faces faces_;
};

}  // namespace

Quad Plane::quad(const Patch& patch) const {
  const auto point = [this](int u, int v) {
    Steps steps{};
    steps[axis] = at;
    steps[(axis + 1) % 3] = u;
    steps[(axis + 2) % 3] = v;
    return steps;
  };
  const auto [u0, v0, u1, v1, facing] = patch;
  Quad made{{point(u0, v0), point(u1, v0), point(u1, v1), point(u0, v1)}, {}};
  made.normal[axis] = facing;
  if (facing < 0) std::swap(made.corners[1], made.corners[3]);
  return made;
}

// Cells come row by row, so joining a patch to the last one saves most of the memory.
void Faces::add(const Plane& plane, const Patch& patch) {
  std::vector<Patch>& patches = planes_[plane];
  if (!patches.empty() && patches.back().facing == patch.facing) {
    Patch& last = patches.back();
    const bool along_u = last.u1 == patch.u0 && last.v0 == patch.v0 && last.v1 == patch.v1;
    const bool along_v = last.v1 == patch.v0 && last.u0 == patch.u0 && last.u1 == patch.u1;
    if (along_u || along_v) {
      last = {last.u0, last.v0, patch.u1, patch.v1, patch.facing};
      return;
    }
  }
  if (++size_ > limit::kFaces) {
    refuse("its mesh would have more than {} faces; choose a part with --area", limit::kFaces);
  }
  patches.push_back(patch);
}

void Faces::merge() {
  size_ = 0;
  for (auto& [plane, patches] : planes_) {
    patches = merged(patches);
    size_ += patches.size();
  }
}

std::vector<Steps> Faces::corners() const {
  std::vector<Steps> all;
  all.reserve(4 * size_);
  for_each([&](unsigned, const Quad& quad) {
    all.insert(all.end(), quad.corners.begin(), quad.corners.end());
  });
  std::ranges::sort(all);
  all.erase(std::unique(all.begin(), all.end()), all.end());
  return all;
}

Surface painted_surface(const Volume& volume, const Box& bounds) {
  return SurfaceFinder(volume, bounds, true).find();
}

Faces outer_faces(const Volume& volume, const Box& bounds) {
  return SurfaceFinder(volume, bounds, false).find().faces;
}

}  // namespace volume
