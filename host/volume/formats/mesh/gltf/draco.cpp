// The one source that includes Draco's headers.
#include <draco/compression/decode.h>

#include "host/volume/formats/mesh/gltf/accessors.hpp"
#include "host/volume/formats/mesh/mesh.hpp"

namespace volume::mesh::gltf {
namespace {

std::optional<Component> component_of(draco::DataType type) {
  switch (type) {
    case draco::DT_INT8: return Component::kInt8;
    case draco::DT_UINT8: return Component::kUint8;
    case draco::DT_INT16: return Component::kInt16;
    case draco::DT_UINT16: return Component::kUint16;
    case draco::DT_INT32: return Component::kInt32;
    case draco::DT_UINT32: return Component::kUint32;
    case draco::DT_FLOAT32: return Component::kFloat;
    default: return std::nullopt;
  }
}

}  // namespace

DracoMesh::DracoMesh(Bytes packed, Document& document) {
  draco::DecoderBuffer buffer;
  buffer.Init(as_text(packed).data(), packed.size());
  draco::Mesh mesh;
  const draco::Status status = draco::Decoder().DecodeBufferToGeometry(&buffer, &mesh);
  if (!status.ok()) refuse("its Draco data cannot be read: {}", printable(status.error_msg()));
  check_triangle_count(mesh.num_faces());

  const auto make_room = [&](Accessor& accessor) {
    accessor.stride = accessor.width * size_of(accessor.component);
    document.count_unpacked(static_cast<double>(accessor.count * accessor.stride));
    accessor.bytes = storage.emplace_back(accessor.count * accessor.stride);
    return storage.back().data();
  };
  indices = {3 * std::uint64_t{mesh.num_faces()}, 1, Component::kUint32};
  std::uint8_t* next = make_room(indices);
  for (draco::FaceIndex face(0); face < mesh.num_faces(); ++face) {
    for (const draco::PointIndex& corner : mesh.face(face)) {
      const std::uint32_t index = corner.value();
      std::memcpy(next, &index, sizeof index);
      next += sizeof index;
    }
  }
  for (int number = 0; number < mesh.num_attributes(); ++number) {
    const draco::PointAttribute& source = *mesh.attribute(number);
    const std::optional<Component> component = component_of(source.data_type());
    if (!component) continue;
    Accessor& values = attributes[source.unique_id()];
    values = {mesh.num_points(), source.num_components(), *component};
    next = make_room(values);
    for (draco::PointIndex point(0); point < mesh.num_points(); ++point, next += values.stride) {
      if (source.mapped_index(point) >= source.size()) refuse("its Draco data is damaged");
      std::memcpy(next, source.GetAddressOfMappedIndex(point), values.stride);
    }
  }
}

}  // namespace volume::mesh::gltf
