// glTF's typed arrays. Values are converted as they are asked for, because many primitives may
// each use a little of one large array.
#pragma once

#include <unordered_map>

#include "host/volume/formats/mesh/gltf/document.hpp"

namespace volume::mesh::gltf {

// By glTF's numbers.
enum class Component : std::uint16_t {
  kInt8 = 5120,
  kUint8,
  kInt16,
  kUint16,
  kInt32,
  kUint32,
  kFloat,
};

std::size_t size_of(Component component);

struct Accessor {
  std::uint64_t count = 0;
  std::size_t width = 1;  // components in a value
  Component component = Component::kFloat;
  bool normalised = false;
  Bytes bytes{};  // if there are none, the values are zeros
  std::size_t stride = 0;
  std::unordered_map<std::uint64_t, const std::uint8_t*> sparse{};

  // Refuses an index that is out of range. A part beyond the width is `otherwise`.
  double at(std::uint64_t index, std::size_t part = 0, double otherwise = 0) const;
  // Refuses a value that is not an index.
  std::uint64_t index_at(std::uint64_t index, std::size_t part = 0) const;
  Real3 vector_at(std::uint64_t index) const { return {at(index), at(index, 1), at(index, 2)}; }
  // The stored value that stands for 1, if it is normalised.
  double unit() const;
};

// What KHR_draco_mesh_compression holds.
struct DracoMesh {
  explicit DracoMesh(Bytes packed, Document& document);

  Accessor indices;
  std::map<std::uint64_t, Accessor> attributes;  // by Draco's numbers
  std::deque<std::vector<std::uint8_t>> storage;
};

// Makes each once.
class Accessors {
 public:
  explicit Accessors(Document& document) : document_(document) {}

  // Null if there is no reference.
  const Accessor* find(const Json& reference);
  // These look in a primitive's compressed data first. They are null if it has no such thing.
  const Accessor* attribute(const Json& primitive, std::string_view name);
  const Accessor* indices(const Json& primitive);

 private:
  Accessor read(const Json& source);
  DracoMesh& draco_mesh(const Json& extension);

  Document& document_;
  std::map<Json, Accessor> accessors_;
  std::map<Json, DracoMesh> draco_meshes_;
};

}  // namespace volume::mesh::gltf
