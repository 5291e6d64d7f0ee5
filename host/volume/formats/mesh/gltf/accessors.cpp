#include "host/volume/formats/mesh/gltf/accessors.hpp"

#include <cmath>

namespace volume::mesh::gltf {
namespace {

constexpr std::string_view kDraco = "KHR_draco_mesh_compression";

template <typename Number>
double load(const std::uint8_t* value, std::size_t part) {
  Number number;
  std::memcpy(&number, value + part * sizeof number, sizeof number);
  return number;
}

Component component_of(const Json& source) {
  const std::uint64_t number = source["componentType"].whole(0);
  if (number < 5120 || number > 5126) refuse("{} is not a 'componentType'", number);
  return static_cast<Component>(number);
}

std::size_t width_of(std::string_view type) {
  if (type == "SCALAR") return 1;
  if (type == "VEC2" || type == "VEC3" || type == "VEC4") return type.back() - '0';
  if (type == "MAT4") return 16;
  refuse("a mesh cannot use an accessor of type '{}'", printable(type));
}

}  // namespace

std::size_t size_of(Component component) {
  return component <= Component::kUint8 ? 1 : component <= Component::kUint16 ? 2 : 4;
}

double Accessor::unit() const {
  constexpr std::array<double, 7> kUnits{INT8_MAX,  UINT8_MAX,  INT16_MAX, UINT16_MAX,
                                         INT32_MAX, UINT32_MAX, 1};
  return kUnits[static_cast<int>(component) - static_cast<int>(Component::kInt8)];
}

double Accessor::at(std::uint64_t index, std::size_t part, double otherwise) const {
  if (index >= count) refuse("the index {} is out of range of an accessor of {}", index, count);
  if (part >= width) return otherwise;
  const std::uint8_t* value = bytes.empty() ? nullptr : &bytes[index * stride];
  if (!sparse.empty()) {
    if (const auto found = sparse.find(index); found != sparse.end()) value = found->second;
  }
  if (value == nullptr) return 0;
  double number = 0;
  switch (component) {
    case Component::kInt8: number = load<std::int8_t>(value, part); break;
    case Component::kUint8: number = load<std::uint8_t>(value, part); break;
    case Component::kInt16: number = load<std::int16_t>(value, part); break;
    case Component::kUint16: number = load<std::uint16_t>(value, part); break;
    case Component::kInt32: number = load<std::int32_t>(value, part); break;
    case Component::kUint32: number = load<std::uint32_t>(value, part); break;
    case Component::kFloat: return load<float>(value, part);
  }
  return normalised ? std::max(number / unit(), -1.0) : number;
}

std::uint64_t Accessor::index_at(std::uint64_t index, std::size_t part) const {
  const double value = at(index, part);
  if (!(value >= 0 && value <= UINT32_MAX)) refuse("the index {} is out of range", value);
  return static_cast<std::uint64_t>(value);
}

Accessor Accessors::read(const Json& source) {
  Accessor result{source["count"].whole(0), width_of(source["type"].text()), component_of(source),
                  source["normalized"].flag(false)};
  const std::size_t size = result.width * size_of(result.component);
  if (const Json view = source["bufferView"]; view && result.count != 0) {
    // glTF 1 has the stride in the accessor.
    const Json stride = document_.find("bufferViews", view)["byteStride"];
    result.stride = (stride ? stride : source["byteStride"]).whole(0);
    if (result.stride == 0) result.stride = size;
    const Bytes bytes = document_.view(view);
    if (result.count - 1 > bytes.size() / result.stride) {
      refuse("an accessor counts more values than the file can hold");
    }
    result.bytes = part_of(bytes, source["byteOffset"].whole(0),
                           (result.count - 1) * result.stride + size, "an accessor");
  }
  const Json sparse = source["sparse"];
  if (const std::uint64_t count = sparse["count"].whole(0); count != 0) {
    const auto bytes_of = [&](const Json& part, std::size_t each) {
      return part_of(document_.view(part["bufferView"]), part["byteOffset"].whole(0), count * each,
                     "a sparse accessor");
    };
    Accessor places{count, 1, component_of(sparse["indices"])};
    places.stride = size_of(places.component);
    places.bytes = bytes_of(sparse["indices"], places.stride);
    const Bytes values = bytes_of(sparse["values"], size);
    constexpr double kBytesPerEntry = 40;
    document_.count_unpacked(static_cast<double>(count) * kBytesPerEntry);
    for (std::uint64_t i = 0; i < count; ++i) result.sparse[places.index_at(i)] = &values[i * size];
  }
  return result;
}

const Accessor* Accessors::find(const Json& reference) {
  if (!reference) return nullptr;
  const Json source = document_.find("accessors", reference);
  auto known = accessors_.find(source);
  if (known == accessors_.end()) known = accessors_.emplace(source, read(source)).first;
  return &known->second;
}

DracoMesh& Accessors::draco_mesh(const Json& extension) {
  const Json view = extension["bufferView"];
  return draco_meshes_
      .try_emplace(document_.find("bufferViews", view), document_.view(view), document_)
      .first->second;
}

const Accessor* Accessors::attribute(const Json& primitive, std::string_view name) {
  const Json reference = primitive["attributes"][name], draco = primitive.extension(kDraco);
  const Json number = draco["attributes"][name];
  if (!number || !reference) return find(reference);
  auto& attributes = draco_mesh(draco).attributes;
  const auto found = attributes.find(number.whole(0));
  if (found == attributes.end()) refuse("its Draco data lacks {}", name);
  found->second.normalised = document_.find("accessors", reference)["normalized"].flag(false);
  return &found->second;
}

const Accessor* Accessors::indices(const Json& primitive) {
  const Json draco = primitive.extension(kDraco);
  return draco ? &draco_mesh(draco).indices : find(primitive["indices"]);
}

}  // namespace volume::mesh::gltf
