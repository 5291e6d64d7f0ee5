#include "host/volume/formats/mesh/gltf/primitive.hpp"

#include <glm/matrix.hpp>

namespace volume::mesh::gltf {
namespace {

constexpr std::uint64_t kTriangles = 4, kStrip = 5, kFan = 6;

}  // namespace

Primitive::Primitive(Document& document, Accessors& accessors, const Json& source)
    : mode_(source["mode"].whole(kTriangles)) {
  if (mode_ > kFan) refuse("{} is not a primitive's 'mode'", mode_);
  if (mode_ < kTriangles) {
    document.context().leave_out_lines();
    return;
  }
  if (source.extension("KHR_draco_mesh_compression")) {
    mode_ = kTriangles;
    // Unpacking would take long to show that there are too many.
    const Json declared =
        source["indices"] ? document.find("accessors", source["indices"]) : Json();
    check_triangle_count(declared["count"].number(0) / 3);
  }
  attributes_.positions = accessors.attribute(source, "POSITION");
  if (attributes_.positions == nullptr) return;
  indices_ = accessors.indices(source);
  const std::uint64_t count = (indices_ != nullptr ? indices_ : attributes_.positions)->count;
  triangles_ = mode_ == kTriangles ? count / 3 : std::max<std::uint64_t>(count, 2) - 2;

  attributes_.colours = accessors.attribute(source, "COLOR_0");
  if (attributes_.colours == nullptr) attributes_.colours = accessors.attribute(source, "COLOR");
  const std::vector<Json> targets = source["targets"].items();
  for (const Json& target : targets) {
    targets_.push_back({accessors.find(target["POSITION"]), accessors.find(target["COLOR_0"])});
  }
  for (int set = 0;; ++set) {
    const Binding binding{accessors.attribute(source, fmt::format("JOINTS_{}", set)),
                          accessors.attribute(source, fmt::format("WEIGHTS_{}", set))};
    if (binding.joints == nullptr || binding.weights == nullptr) break;
    bindings_.push_back(binding);
  }

  const MappedMaterial mapped = read_material(document, source["material"]);
  material_ = mapped.material;
  for (std::size_t slot = 0; slot < kMaps.size(); ++slot) {
    Map& map = material_.*kMaps[slot];
    if (!map) continue;
    const std::string name = fmt::format("TEXCOORD_{}", mapped.sets[slot]);
    attributes_.coordinates[slot] = accessors.attribute(source, name);
    for (std::size_t i = 0; i < targets.size(); ++i) {
      targets_[i].coordinates[slot] = accessors.find(targets[i][name]);
    }
    if (attributes_.coordinates[slot] != nullptr) continue;
    document.context().warn_of_no_coordinates();
    map.picture = nullptr;
    if (&map == &material_.emission_map) material_.emission = {};
  }
}

std::array<std::uint64_t, 3> Primitive::vertices_of(std::uint64_t triangle) const {
  const std::uint64_t i = triangle;
  std::array vertices{3 * i, 3 * i + 1, 3 * i + 2};
  if (mode_ == kStrip) vertices = {i, i + 1 + i % 2, i + 2 - i % 2};
  if (mode_ == kFan) vertices = {i + 1, i + 2, 0};
  if (indices_ == nullptr) return vertices;
  for (std::uint64_t& vertex : vertices) vertex = indices_->index_at(vertex);
  return vertices;
}

Matrix Primitive::transform_at(std::uint64_t vertex, const Pose& pose) const {
  if (pose.joints.empty()) return pose.transform;
  Matrix sum(0);
  double total = 0;
  for (const auto& [joints, weights] : bindings_) {
    for (std::size_t part = 0; part < 4; ++part) {
      const double weight = weights->at(vertex, part);
      if (weight == 0) continue;
      const std::uint64_t joint = joints->index_at(vertex, part);
      if (joint >= pose.joints.size()) refuse("joint {} is out of range of its skin", joint);
      sum += pose.joints[joint] * weight;
      total += weight;
    }
  }
  return total > 0 ? sum / total : pose.transform;
}

Corner Primitive::corner_at(std::uint64_t vertex, const Pose& pose) const {
  Corner corner{{}, attributes_.colours != nullptr ? Colour{{}, 0} : Colour{}};
  const auto add = [&](const Attributes& from, double weight, double unsaid_alpha) {
    const auto& [positions, colours, coordinates] = from;
    if (positions != nullptr)
      corner.position = corner.position + positions->vector_at(vertex) * weight;
    if (colours != nullptr) {
      // Whole numbers are fractions here, whether or not the file says so.
      const double unit = colours->normalised ? 1 : colours->unit();
      corner.colour.rgb = corner.colour.rgb + colours->vector_at(vertex) * (weight / unit);
      corner.colour.alpha += colours->at(vertex, 3, unsaid_alpha * unit) * weight / unit;
    }
    for (std::size_t slot = 0; slot < coordinates.size(); ++slot) {
      if (coordinates[slot] == nullptr) continue;
      corner.coordinates[slot].u += coordinates[slot]->at(vertex, 0) * weight;
      corner.coordinates[slot].v += coordinates[slot]->at(vertex, 1) * weight;
    }
  };
  add(attributes_, 1, 1);
  for (std::size_t i = 0; i < std::min(targets_.size(), pose.morph_weights.size()); ++i) {
    if (pose.morph_weights[i] != 0) add(targets_[i], pose.morph_weights[i], 0);
  }
  const auto [x, y, z] = corner.position;
  const glm::dvec4 at = transform_at(vertex, pose) * glm::dvec4(x, y, z, 1);
  corner.position = {at.x, at.y, at.z};
  corner.colour = {times(corner.colour.rgb, material_.colour.rgb),
                   corner.colour.alpha * material_.colour.alpha};
  return corner;
}

void Primitive::give(const Pose& pose, const Take& take) const {
  const bool mirrored = glm::determinant(pose.transform) < 0;
  for (std::uint64_t triangle = 0; triangle < triangles_; ++triangle) {
    auto [a, b, c] = vertices_of(triangle);
    // These only join one strip to the next.
    if (mode_ == kStrip && (a == b || b == c || c == a)) continue;
    if (mirrored) std::swap(b, c);
    take({{corner_at(a, pose), corner_at(b, pose), corner_at(c, pose)}, &material_});
  }
}

}  // namespace volume::mesh::gltf
