// Places the models of a MagicaVoxel scene. Where they overlap, the last in the graph wins.
#include <set>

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

// Walks the graph without placing a voxel, so that a bad one is refused quickly.
class Walk {
 public:
  struct Instance {
    const Model* model;
    Transform transform;
  };
  std::vector<Instance> instances;

  explicit Walk(const Scene& scene) : scene_(scene) { visit(0, {}); }

 private:
  void visit(int id, const Transform& outer) {
    const auto found = scene_.nodes.find(id);
    if (found == scene_.nodes.end()) refuse("its scene graph lacks node {}", id);
    const Node& node = found->second;
    const auto layer = scene_.hidden_layers.find(node.layer);
    if (!path_.insert(id).second) refuse("its scene graph has a cycle through node {}", id);
    if (path_.size() > limit::kDepth)
      refuse("its scene graph is nested over {} deep", limit::kDepth);
    // An instance has a transform, a shape and perhaps groups of its own.
    if (++visits_ > 4 * limit::kInstances || instances.size() > limit::kInstances) {
      refuse("its scene graph has more than {} instances", limit::kInstances);
    }
    if (!node.hidden && (layer == scene_.hidden_layers.end() || !layer->second)) {
      const Transform transform = outer * node.transform;
      if (node.model != -1) add(node.model, transform);
      for (const int child : node.children) visit(child, transform);
    }
    path_.erase(id);
  }

  void add(unsigned model, const Transform& transform) {
    if (model >= scene_.models.size())
      refuse("its scene graph uses model {}, which it lacks", model);
    instances.push_back({&scene_.models[model], transform});
    voxels_ += scene_.models[model].voxels.size() / 4;
    if (voxels_ > limit::kCells) refuse("it places more than {} voxels", limit::kCells);
  }

  const Scene& scene_;
  std::set<int> path_;
  std::uint64_t visits_ = 0;
  std::uint64_t voxels_ = 0;
};

void read(const File& file, Volume& volume) {
  const Scene scene = parse(file.bytes);
  Job& job = volume.job();
  for (const std::string& id : scene.unknown_chunks) {
    job.warnings.insert(fmt::format("the chunk '{}' is not understood, and was ignored", id));
  }
  std::array<Block, kColours> blocks{};
  const auto place = [&](const Model& model, Int3 pivot, const Transform& transform) {
    for (Cursor voxels(model.voxels); !voxels.done();) {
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
      // The cell's centre, doubled so that it is whole.
      const Int3 centre = (Int3{voxel[0], voxel[1], voxel[2]} - pivot) * 2 + Int3{1, 1, 1};
      const auto [x, y, z] =
          transform.turned(cast<std::int64_t>(centre)) + transform.move * std::int64_t{2};
      volume.set(box_in_world({x >> 1, z >> 1, -y >> 1}, {1, 1, 1}).low, blocks[index]);
    }
  };

  if (scene.nodes.empty()) {
    if (scene.models.size() > 1)
      job.warnings.insert("it is an animation, so this is its first frame");
    place(scene.models.front(), {}, {});
    job.progress(1);
    return;
  }
  const Walk walk(scene);
  double done = 0;
  for (const auto& [model, transform] : walk.instances) {
    place(*model, {model->size.x / 2, model->size.y / 2, model->size.z / 2}, transform);
    job.progress(++done / static_cast<double>(walk.instances.size()));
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
