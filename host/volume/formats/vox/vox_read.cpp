// Places the models of a MagicaVoxel scene. Where they overlap, the last in the graph wins.
#include "host/volume/formats/vox/vox_file.hpp"
#include "host/volume/registry.hpp"

namespace volume::vox {
namespace {

BlockType type_for(Finish finish, std::uint32_t rgb) {
  namespace blocks = engine::blocks;
  constexpr std::array kBases{blocks::kPlaster, blocks::kMetal, blocks::kGlass, blocks::kLamp,
                              blocks::kGlass};
  BlockType type = dyed(engine::built_in_type(kBases[static_cast<std::size_t>(finish)]), rgb);
  type.emissive = type.emissive || finish == Finish::kGlowingGlass;
  return type;
}

void read(const File& file, Volume& volume) {
  const Scene scene = parse(file.bytes);
  Job& job = volume.job();
  for (const std::string& id : scene.unknown_chunks) {
    job.warnings.insert(fmt::format("the chunk '{}' is not understood, and was ignored", id));
  }
  std::array<Block, kColours> blocks{};
  if (scene.nodes.empty() && scene.models.size() > 1) {
    job.warnings.insert("it is an animation, so this is its first frame");
  }
  const std::vector<Instance> instances = instances_in(scene);
  double done = 0;
  for (const Instance& instance : instances) {
    for (Cursor voxels(instance.model->voxels); !voxels.done();) {
      const Bytes voxel = voxels.take(4);
      const int index = voxel[3];
      if (index == 0) continue;
      if (blocks[index] == kAir) {
        if (const std::string& unknown = scene.unknown_finishes[index]; !unknown.empty()) {
          job.warnings.insert(unknown + " is not understood, and was ignored");
        }
        blocks[index] = job.legend.add_type(type_for(scene.finishes[index], scene.colours[index]),
                                            fmt::format("vox {}", index));
      }
      volume.set(box_in_world(instance.cell_of(voxel), {1, 1, 1}).low, blocks[index]);
    }
    job.progress(++done / static_cast<double>(instances.size()));
  }
}

const Registration kRead[] = {
    Format{"vox",
           "MagicaVoxel",
           {".vox"},
           [](const File& file) { return file.text().starts_with(kMagic); }},
    Operator{"read-vox", "vox", kChunks, reading_whole(read)},
};

}  // namespace
}  // namespace volume::vox
