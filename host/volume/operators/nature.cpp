#include "host/volume/operators/nature.hpp"

#include "engine/base/noise.hpp"
#include "engine/content/designs.hpp"
#include "engine/content/terrain_limits.hpp"
#include "engine/terrain/trees.hpp"
#include "host/volume/edits.hpp"

namespace volume {
namespace {

constexpr int kTrees = 4;
constexpr double kMostGeneratedRegions = 1 << 22;

void generate_box(Job& job, const Source& source, const Sink& sink) {
  const Volume terrain = gather(job, source);
  engine::WorldSettings settings;
  if (!engine::storage::unpack(view(terrain.whole), settings)) refuse("its settings are damaged");
  Backdrop backdrop(settings, nullptr);
  generate(job, backdrop, terrain.box, sink);
}

void grow_tree(Volume& volume, Int3 foot, engine::Species species, std::uint32_t dice) {
  const engine::TerrainSettings& terrain = volume.job().legend.settings.dimensions[0];
  const auto between = [size = static_cast<int>(dice % 4)](int least, int greatest) {
    return least + (greatest - least) * size / 3;
  };
  const engine::TreeShape tree(species,
                               between(terrain.least_tree_height, terrain.greatest_tree_height),
                               between(terrain.least_tree_width, terrain.greatest_tree_width));
  constexpr int kReach = engine::kWidestTree / 2;
  const Box room{foot - Int3{kReach, 0, kReach},
                 foot + Int3{kReach + 1, engine::kTallestTree, kReach + 1}};
  (room & kEverywhere).for_each([&](Int3 at) {
    if (!volume.get(at).solid()) volume.set(at, tree.block(at - foot));
  });
}

// One that stands in water leaves the water there.
void grow_small_plant(Volume& volume, Int3 at, int plant, std::uint32_t dice) {
  namespace blocks = engine::blocks;
  constexpr std::array<Block, 4> kPetals{blocks::kRed, blocks::kYellow, blocks::kBlue,
                                         blocks::kPurple};
  constexpr std::array<std::uint8_t, 3> kDesigns{engine::design::kTuft, engine::design::kFlower,
                                                 engine::design::kBush};
  Cell cell = volume.get(at);
  if (volume.job().legend.table().kind_of(cell.block()) == engine::Kind::kSolid) return;
  const std::uint8_t design = kDesigns[plant - kTrees];
  const Block block =
      design == engine::design::kFlower ? kPetals[dice / 4 % 4] : Block{blocks::kLeaves};
  cell.custom = {block, design, static_cast<std::uint8_t>(dice % 4), true};
  volume.set(at, cell);
}

Volume grow(Volume volume) {
  const Legend& legend = volume.job().legend;
  const std::optional<int> attribute = legend.attribute_named(kSeed.name);
  if (!attribute) return volume;
  std::vector<std::pair<Int3, int>> seeds;
  for (const auto& [key, region] : volume.regions()) {
    const Bytes values = region.layer(*attribute);
    for (int index = 0; index < kCells && !values.empty(); ++index) {
      const double plant = legend.attributes[*attribute].type.get(values, index)[0];
      if (plant >= 1 && plant <= kPlants.size()) seeds.emplace_back(cell_of(key, index), plant - 1);
    }
  }
  volume.remove_attribute(*attribute);
  for (const auto& [at, plant] : seeds) {
    const std::uint32_t dice = engine::hash(legend.settings.seed + at.y, at.x, at.z);
    if (plant < kTrees) grow_tree(volume, at, static_cast<engine::Species>(plant), dice);
    if (plant >= kTrees) grow_small_plant(volume, at, plant, dice);
  }
  return volume;
}

const Registration kNature[] = {
    Format{"terrain", "A world's settings, and a box of its terrain"},
    Format{"seeded", "Sparse chunks with plants to come in the attribute seed"},
    Operator{"generate", "terrain", kChunks, generate_box},
    Operator{"grow", "seeded", kChunks, all_at_once(grow)},
};

}  // namespace

void generate(Job& job, Backdrop& backdrop, Box area, const Sink& sink) {
  const bool all_heights = area.low.y == kEverywhere.low.y && area.high.y == kEverywhere.high.y;
  const Backdrop::Heights heights =
      all_heights ? backdrop.heights(area) : Backdrop::Heights{area, {}};
  const Box regions = heights.ground.regions();
  if (regions.cells() > kMostGeneratedRegions) {
    refuse("the area has more than {} chunks to generate", kMostGeneratedRegions);
  }

  constexpr int kPart = 1 << kPartBits;
  double done = 0;
  for (int z = regions.low.z & -kPart; z < regions.high.z; z += kPart) {
    for (int x = regions.low.x & -kPart; x < regions.high.x; x += kPart) {
      const Box here = regions & Box{{x, regions.low.y, z}, {x + kPart, regions.high.y, z + kPart}};
      Volume part(job);
      // Column by column, which is how the generator is quick.
      const Box columns{here.low, {here.high.x, here.low.y + 1, here.high.z}};
      columns.for_each([&](Int3 at) {
        for (; at.y < here.high.y; ++at.y) backdrop.load(Key::chunk(at), part);
      });
      crop(part, heights.ground);
      Volume outliers(job);
      columns.for_each([&](Int3 at) {
        for (auto key = heights.far.lower_bound(Key::chunk({at.x, INT32_MIN, at.z}));
             key != heights.far.end() && key->x == at.x && key->z == at.z; ++key) {
          backdrop.load(*key, outliers);
        }
      });
      crop(outliers, area);
      part.absorb(std::move(outliers));
      sink(std::move(part));
      done += here.cells();
      job.progress(done / regions.cells());
    }
  }
}

}  // namespace volume
