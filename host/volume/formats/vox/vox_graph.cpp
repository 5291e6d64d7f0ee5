// Walks a MagicaVoxel scene's graph.
#include <set>

#include "host/volume/formats/vox/vox_file.hpp"

namespace volume::vox {
namespace {

class Walk {
 public:
  std::vector<Instance> instances;

  explicit Walk(const Scene& scene) : scene_(scene) { visit(0, {}, {}); }

 private:
  void visit(int id, const Transform& outer, std::string_view name) {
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
      if (!node.name.empty()) name = node.name;
      if (node.model != -1) add(node.model, transform, name);
      for (const int child : node.children) visit(child, transform, name);
    }
    path_.erase(id);
  }

  void add(unsigned model, const Transform& transform, std::string_view name) {
    if (model >= scene_.models.size())
      refuse("its scene graph uses model {}, which it lacks", model);
    const auto [x, y, z] = scene_.models[model].size;
    instances.push_back({&scene_.models[model], transform, {x / 2, y / 2, z / 2}, name});
    voxels_ += scene_.models[model].voxels.size() / 4;
    if (voxels_ > limit::kCells) refuse("it places more than {} voxels", limit::kCells);
  }

  const Scene& scene_;
  std::set<int> path_;
  std::uint64_t visits_ = 0;
  std::uint64_t voxels_ = 0;
};

}  // namespace

// It goes by the cell's centre, doubled so that it is whole.
Long3 Instance::cell_of(Bytes voxel) const {
  const Int3 centre = (Int3{voxel[0], voxel[1], voxel[2]} - pivot) * 2 + Int3{1, 1, 1};
  const auto [x, y, z] =
      transform.turned(cast<std::int64_t>(centre)) + transform.move * std::int64_t{2};
  return {x >> 1, z >> 1, -y >> 1};
}

std::vector<Instance> instances_in(const Scene& scene) {
  if (scene.nodes.empty()) return {{&scene.models.front(), {}, {}, {}}};
  return Walk(scene).instances;
}

}  // namespace volume::vox
