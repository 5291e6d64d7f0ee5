// A part of a glTF mesh that has one material.
#pragma once

#include <glm/mat4x4.hpp>

#include "host/volume/formats/mesh/gltf/accessors.hpp"
#include "host/volume/formats/mesh/gltf/materials.hpp"
#include "host/volume/formats/mesh/mesh.hpp"

namespace volume::mesh::gltf {

using Matrix = glm::dmat4;

// How a node shows its mesh.
struct Pose {
  Matrix transform;
  std::span<const Matrix> joints;  // which take the transform's place, for vertices that they hold
  std::span<const double> morph_weights;
};

class Primitive {
 public:
  Primitive(Document& document, Accessors& accessors, const Json& source);

  std::uint64_t triangles() const { return triangles_; }
  // How many morph targets and sets of joints each vertex must look at, at most.
  std::size_t influences() const { return targets_.size() + bindings_.size(); }
  void give(const Pose& pose, const Take& take) const;

 private:
  struct Attributes {
    const Accessor* positions = nullptr;
    const Accessor* colours = nullptr;
    std::array<const Accessor*, kMaps.size()> coordinates{};
  };
  struct Binding {
    const Accessor* joints;
    const Accessor* weights;
  };

  std::array<std::uint64_t, 3> vertices_of(std::uint64_t triangle) const;
  Corner corner_at(std::uint64_t vertex, const Pose& pose) const;
  Matrix transform_at(std::uint64_t vertex, const Pose& pose) const;

  std::uint64_t mode_;
  std::uint64_t triangles_ = 0;
  const Accessor* indices_ = nullptr;
  Attributes attributes_;
  std::vector<Attributes> targets_;
  std::vector<Binding> bindings_;
  Material material_;
};

}  // namespace volume::mesh::gltf
