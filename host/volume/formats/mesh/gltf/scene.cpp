// A glTF file's scene as it stands with no animation playing.
#include <glm/gtc/quaternion.hpp>
#include <set>

#include "host/volume/formats/mesh/gltf/primitive.hpp"

namespace volume::mesh {
namespace gltf {
namespace {

// Triangles, each counted once for every morph target and set of joints that it looks at.
constexpr double kMostInfluences = 1 << 28;

Matrix matrix_of(const std::array<double, 16>& columns) {
  Matrix matrix;
  for (int i = 0; i < 16; ++i) matrix[i / 4][i % 4] = columns[i];
  return matrix;
}

Matrix matrix_of(const std::array<double, 3>& translation, const std::array<double, 4>& rotation,
                 const std::array<double, 3>& scale) {
  const auto [x, y, z, w] = rotation;
  Matrix matrix = glm::mat4_cast(glm::normalize(glm::dquat(w, x, y, z)));
  for (int axis = 0; axis < 3; ++axis) {
    matrix[axis] *= scale[axis];
    matrix[3][axis] = translation[axis];
  }
  return matrix;
}

constexpr std::array<double, 3> kNoTranslation{0, 0, 0}, kNoScale{1, 1, 1};
constexpr std::array<double, 4> kNoRotation{0, 0, 0, 1};
constexpr std::array<double, 16> kIdentity{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};

// A node should have a matrix or the three parts. Where it has both, one is an idle default.
Matrix transform_of(const Json& node) {
  const std::array<double, 16> columns = node["matrix"].numbers(kIdentity);
  if (columns != kIdentity) return matrix_of(columns);
  return matrix_of(node["translation"].numbers(kNoTranslation),
                   node["rotation"].numbers(kNoRotation), node["scale"].numbers(kNoScale));
}

template <std::size_t Count>
std::array<double, Count> value_at(const Accessor* accessor, std::uint64_t index,
                                   std::array<double, Count> otherwise) {
  for (std::size_t part = 0; accessor != nullptr && part < Count; ++part) {
    otherwise[part] = accessor->at(index, part, otherwise[part]);
  }
  return otherwise;
}

// What EXT_mesh_gpu_instancing says of a node, or else its one copy.
struct Copies {
  Copies(Accessors& accessors, const Json& node) {
    const Json attributes = node.extension("EXT_mesh_gpu_instancing")["attributes"];
    translations = accessors.find(attributes["TRANSLATION"]);
    rotations = accessors.find(attributes["ROTATION"]);
    scales = accessors.find(attributes["SCALE"]);
    for (const Accessor* given : {translations, rotations, scales}) {
      if (given != nullptr) count = given->count;
    }
  }

  Matrix transform(std::uint64_t copy) const {
    return matrix_of(value_at(translations, copy, kNoTranslation),
                     value_at(rotations, copy, kNoRotation), value_at(scales, copy, kNoScale));
  }

  const Accessor *translations, *rotations, *scales;
  std::uint64_t count = 1;
};

class Scene {
 public:
  Scene(const File& file, Context& context) : document_(file, context), accessors_(document_) {
    const std::vector<Json> roots = place_nodes(), scenes = document_["scenes"].items();
    if (!scenes.empty()) {
      const Json chosen = document_["scene"];
      const Json scene = chosen ? document_.find("scenes", chosen) : scenes[0];
      for (const Json& node : scene["nodes"].items()) show(document_.find("nodes", node));
    } else if (!roots.empty()) {
      for (const Json& node : roots) show(node);
    } else {
      for (const Json& mesh : document_["meshes"].items()) add(mesh, Json(), Matrix(1));
    }
  }

  void give(const Take& take) const {
    for (const auto& [shape, pose, copies] : placements_) {
      for (std::uint64_t copy = 0; copy < copies.count; ++copy) {
        Pose own = pose;
        own.transform *= copies.transform(copy);
        for (const Primitive& primitive : shape->primitives) primitive.give(own, take);
      }
    }
  }

 private:
  struct Shape {
    std::vector<Primitive> primitives;
    double triangles = 0, influences = 0;
  };
  struct Placement {
    const Shape* shape;
    Pose pose;
    Copies copies;
  };

  // Every node is placed, since a joint need not be in the scene. Returns the roots.
  std::vector<Json> place_nodes() {
    std::vector<Json> nodes = document_["nodes"].items();
    const std::size_t count = nodes.size();
    if (count > limit::kInstances) refuse("it has more than {} nodes", limit::kInstances);
    std::set<Json> children;
    for (const Json& node : nodes) {
      if (!node.is_object()) refuse("one of its 'nodes' is not an object");
      for (const Json& child : node["children"].items()) {
        if (children.insert(document_.find("nodes", child)).second) continue;
        refuse("its scene graph has a cycle, or a node with two parents");
      }
    }
    std::erase_if(nodes, [&](const Json& node) { return children.contains(node); });
    for (const Json& root : nodes) place(root, Matrix(1), 0);
    if (transforms_.size() != count) refuse("its scene graph has a cycle");
    return nodes;
  }

  void place(const Json& node, const Matrix& outer, int depth) {
    if (depth > limit::kDepth) refuse("its scene graph is nested over {} deep", limit::kDepth);
    const Matrix& own = transforms_[node] = outer * transform_of(node);
    for (const Json& child : node["children"].items()) {
      place(document_.find("nodes", child), own, depth + 1);
    }
  }

  void show(const Json& node) {
    if (!shown_.insert(node).second) return;
    if (!node.extension("KHR_node_visibility")["visible"].flag(true)) return;
    std::vector<Json> meshes = node["meshes"].items();  // as glTF 1 has them
    if (node["mesh"]) meshes.push_back(node["mesh"]);
    for (const Json& mesh : meshes) add(document_.find("meshes", mesh), node, transforms_[node]);
    for (const Json& child : node["children"].items()) show(document_.find("nodes", child));
  }

  void add(const Json& mesh, const Json& node, const Matrix& transform) {
    const Shape& shape = shape_of(mesh);
    if (shape.primitives.empty()) return;
    const Pose pose{transform, joints_of(node["skin"]),
                    weights_in(node["weights"] ? node["weights"] : mesh["weights"])};
    const Copies copies(accessors_, node);
    check_triangle_count(triangles_ += shape.triangles * static_cast<double>(copies.count));
    if (!pose.joints.empty() || !pose.morph_weights.empty()) {
      influences_ += shape.influences * static_cast<double>(copies.count);
    }
    if (influences_ > kMostInfluences) refuse("it has too many morph targets for its triangles");
    placements_.push_back({&shape, pose, copies});
  }

  const Shape& shape_of(const Json& mesh) {
    const auto [entry, is_new] = shapes_.try_emplace(mesh);
    Shape& shape = entry->second;
    if (!is_new) return shape;
    for (const Json& source : mesh["primitives"].items()) {
      Primitive primitive(document_, accessors_, source);
      const auto triangles = static_cast<double>(primitive.triangles());
      if (triangles == 0) continue;
      check_triangle_count(shape.triangles += triangles);
      shape.influences += triangles * static_cast<double>(primitive.influences());
      shape.primitives.push_back(std::move(primitive));
    }
    return shape;
  }

  // Up to the last that is not 0.
  std::span<const double> weights_in(const Json& list) {
    const auto [entry, is_new] = weights_.try_emplace(list);
    std::vector<double>& weights = entry->second;
    if (!is_new) return weights;
    for (const Json& weight : list.items()) weights.push_back(weight.number(0));
    while (!weights.empty() && weights.back() == 0) weights.pop_back();
    return weights;
  }

  std::span<const Matrix> joints_of(const Json& reference) {
    if (reference.is_text()) document_.context().not_understood("a skin of glTF 1");
    if (!reference || reference.is_text()) return {};
    const Json skin = document_.find("skins", reference);
    const auto [entry, is_new] = skins_.try_emplace(skin);
    std::vector<Matrix>& joints = entry->second;
    if (!is_new) return joints;
    const Accessor* const unbinding = accessors_.find(skin["inverseBindMatrices"]);
    for (const Json& joint : skin["joints"].items()) {
      joints.push_back(transforms_[document_.find("nodes", joint)] *
                       matrix_of(value_at(unbinding, joints.size(), kIdentity)));
    }
    return joints;
  }

  Document document_;
  Accessors accessors_;
  std::map<Json, Matrix> transforms_;  // of nodes, into the scene's space
  std::set<Json> shown_;
  std::map<Json, Shape> shapes_;
  std::map<Json, std::vector<double>> weights_;
  std::map<Json, std::vector<Matrix>> skins_;
  std::vector<Placement> placements_;
  double triangles_ = 0, influences_ = 0;
};

}  // namespace
}  // namespace gltf

Mesh read_gltf(const File& file, Context& context) {
  const auto scene = std::make_shared<gltf::Scene>(file, context);
  return [scene](const Take& take) { scene->give(take); };
}

}  // namespace volume::mesh
