#include "host/volume/formats/vox/vox_figure.hpp"

#include <algorithm>
#include <cmath>

#include "engine/content/carving.hpp"
#include "engine/content/world_settings.hpp"
#include "host/config/setting.hpp"
#include "host/volume/formats/vox/vox_file.hpp"

namespace volume::vox {
namespace {

using engine::ModelVoxel;

constexpr int kSideOfFigure = ModelVoxel::kLongestSide;

// Gives each object the number of its part.
class PartNamer {
 public:
  std::uint8_t part_for(std::string_view name) {
    const std::string word = host::lower_case(name);
    const auto has = [&word](std::string_view piece) { return word.find(piece) != word.npos; };
    if (has("leg")) return next_limb(legs_, ModelVoxel::kFirstLeg, ModelVoxel::kMostLegs, "legs");
    if (has("arm") || has("wing")) {
      return next_limb(arms_, ModelVoxel::kFirstArm, ModelVoxel::kMostArms, "arms and wings");
    }
    return has("head") || has("neck") ? ModelVoxel::kHead
           : has("tail")              ? ModelVoxel::kTail
                                      : ModelVoxel::kBody;
  }

 private:
  static std::uint8_t next_limb(int& count, int first, int most, std::string_view what) {
    if (count == most) refuse("it has more than {} {}", most, what);
    return first + count++;
  }

  int legs_ = 0, arms_ = 0;
};

struct PlacedVoxel {
  std::uint8_t part;
  std::uint32_t colour;
};
using PlacedVoxels = std::map<std::array<std::int64_t, 3>, PlacedVoxel>;

PlacedVoxels place_voxels(const Scene& scene) {
  constexpr std::size_t kMostVoxels = kSideOfFigure * kSideOfFigure * kSideOfFigure;
  PlacedVoxels placed;
  PartNamer namer;
  std::size_t count = 0;
  for (const Instance& instance : instances_in(scene)) {
    const std::uint8_t part = namer.part_for(instance.name);
    for (Cursor voxels(instance.model->voxels); !voxels.done();) {
      if (++count > kMostVoxels) refuse("a character may have at most {} voxels", kMostVoxels);
      const Bytes voxel = voxels.take(4);
      const auto [x, y, z] = instance.cell_of(voxel);
      if (voxel[3] != 0) placed[{x, y, z}] = {part, scene.colours[voxel[3]]};
    }
  }
  return placed;
}

// The quarter turns that bring its head to -z. With none ahead of its body, its front is the
// editor's.
int turns_to_front(std::span<const ModelVoxel> voxels) {
  const auto middle_of = [&](std::uint8_t part, unsigned axis) {
    double sum = 0, count = 0;
    for (const ModelVoxel& voxel : voxels) {
      if (voxel.part != part) continue;
      sum += voxel.at[axis];
      ++count;
    }
    return sum / count;
  };
  const auto way = [&](unsigned axis) {
    return middle_of(ModelVoxel::kHead, axis) - middle_of(ModelVoxel::kBody, axis);
  };
  const double x = way(0), z = way(2);
  if (!(std::max(std::abs(x), std::abs(z)) >= 1)) return 2;
  return std::abs(z) >= std::abs(x) ? z < 0 ? 0 : 2 : x < 0 ? 1 : 3;
}

std::vector<ModelVoxel> model_in(const Scene& scene) {
  const PlacedVoxels placed = place_voxels(scene);
  std::array<std::int64_t, 3> low{INT64_MAX, INT64_MAX, INT64_MAX};
  for (const auto& [cell, voxel] : placed) {
    for (unsigned axis = 0; axis < 3; ++axis) low[axis] = std::min(low[axis], cell[axis]);
  }
  std::vector<ModelVoxel> voxels;
  for (const auto& [cell, voxel] : placed) {
    voxels.push_back({{}, voxel.part, voxel.colour});
    for (unsigned axis = 0; axis < 3; ++axis) {
      const std::int64_t at = cell[axis] - low[axis];
      if (at >= kSideOfFigure)
        refuse("a character may be at most {} voxels along each side", kSideOfFigure);
      voxels.back().at[axis] = static_cast<std::uint8_t>(at);
    }
  }
  if (std::ranges::count(voxels, ModelVoxel::kBody, &ModelVoxel::part) == 0) {
    refuse("it has no body: that is whatever is not named as a head, neck, tail, leg, arm or wing");
  }
  for (int turns = turns_to_front(voxels); turns > 0; --turns) {
    for (ModelVoxel& voxel : voxels) {
      const auto [x, y, z] = voxel.at;
      voxel.at = {static_cast<std::uint8_t>(kSideOfFigure - 1 - z), y, x};
    }
  }
  return voxels;
}

}  // namespace

engine::Figure read_figure(const std::filesystem::path& path, double metres) {
  constexpr double kGrainsPerMetre =
      1000.0 * engine::Figure::kGrainsPerBlock / engine::kUsualBlockMillimetres;
  const std::shared_ptr<const File> file = File::open(path);
  engine::Figure figure;
  blaming(path, [&] {
    std::vector<ModelVoxel> voxels = model_in(parse(file->bytes));
    figure = engine::carve_figure(voxels, static_cast<int>(std::lround(metres * kGrainsPerMetre)));
  });
  return figure;
}

}  // namespace volume::vox
