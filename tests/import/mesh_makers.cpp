#include "tests/import/mesh_makers.hpp"

#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <fmt/ranges.h>
#include <meshoptimizer.h>
#include <webp/encode.h>

namespace import_test::mesh {
namespace {

constexpr std::array<std::array<float, 3>, 6> kSquare{
    {{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 0, 0}, {1, 1, 0}, {0, 1, 0}}};

std::string add(Strings& list, const std::string& members) {
  list.push_back("{" + members + "}");
  return std::to_string(list.size() - 1);
}

}  // namespace

std::string shorts(std::initializer_list<int> values) {
  std::string bytes;
  for (const int value : values) bytes += little({value}).substr(0, 2);
  return bytes;
}

std::string tga(int width, const std::vector<std::uint32_t>& pixels) {
  std::string file =
      shorts({0, 2, 0, 0, 0, 0, width, static_cast<int>(pixels.size()) / width, 0x2820});
  for (const std::uint32_t rgba : pixels) file += little({std::rotr(rgba, 8)});
  return file;
}

std::string webp(std::uint32_t rgb) {
  const std::string pixel = big(rgb, 3);
  std::uint8_t* packed = nullptr;
  const std::size_t size =
      WebPEncodeLosslessRGB(reinterpret_cast<const std::uint8_t*>(pixel.data()), 1, 1, 3, &packed);
  const std::string file(packed, packed + size);
  WebPFree(packed);
  return file;
}

std::string Gltf::view(const std::string& bytes, const std::string& more) {
  const std::size_t offset = data_.size();
  data_ += bytes + std::string(-bytes.size() % 4, 0);
  return add(views_, fmt::format(R"("buffer":0,"byteOffset":{},"byteLength":{}{})", offset,
                                 bytes.size(), more));
}

std::string Gltf::accessor(const std::string& members) { return add(accessors_, members); }

std::string Gltf::values(const std::string& type, int component, const std::string& bytes,
                         const std::string& more) {
  const int width = type == "SCALAR" ? 1 : type == "MAT4" ? 16 : type.back() - '0';
  const int size = component <= kUint8 ? 1 : component <= kUint16 ? 2 : 4;
  return accessor(fmt::format(R"("bufferView":{},"type":"{}","componentType":{},"count":{}{})",
                              view(bytes), type, component, bytes.size() / width / size, more));
}

std::string Gltf::square() {
  std::string bytes;
  for (const auto& [x, y, z] : kSquare) bytes += floats({x, y, z});
  return values("VEC3", kFloat, bytes);
}

std::string Gltf::square_coordinates() {
  std::string bytes;
  for (const auto& [x, y, z] : kSquare) bytes += floats({x, 1 - y});
  return values("VEC2", kFloat, bytes);
}

std::string Gltf::draco_square() {
  draco::TriangleSoupMeshBuilder builder;
  builder.Start(2);
  const int colours = builder.AddAttribute(draco::GeometryAttribute::COLOR, 3, draco::DT_UINT8);
  const int places = builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
  for (std::size_t face = 0; face < 2; ++face) {
    const auto* const corners = &kSquare[3 * face];
    const draco::FaceIndex index(face);
    builder.SetAttributeValuesForFace(places, index, corners, corners + 1, corners + 2);
    builder.SetPerFaceAttributeValueForFace(colours, index, "\xFF\0\0");
  }
  draco::Encoder encoder;
  encoder.SetAttributeQuantization(draco::GeometryAttribute::POSITION, 14);
  draco::EncoderBuffer packed;
  encoder.EncodeMeshToBuffer(*builder.Finalize(), &packed);
  return fmt::format(
      R"("attributes":{{"POSITION":{},"COLOR_0":{}}},"indices":{},"extensions":{{
      "KHR_draco_mesh_compression":{{"bufferView":{},"attributes":{{"POSITION":{},"COLOR_0":{}}}}}}})",
      accessor(R"("type":"VEC3","componentType":5126,"count":4)"),
      accessor(R"("type":"VEC3","componentType":5121,"count":4,"normalized":true)"),
      accessor(R"("type":"SCALAR","componentType":5123,"count":6)"),
      view({packed.data(), packed.size()}), places, colours);
}

std::string Gltf::meshopt_square() {
  std::array<unsigned char, 256> packed{};
  const auto add_packed = [&](std::size_t size, int stride, const std::string& how,
                              const std::string& type) {
    const std::size_t offset = data_.size();
    view({packed.begin(), packed.begin() + size});
    const std::string number = add(
        views_, fmt::format(R"("buffer":1,"byteLength":{},"extensions":{{"EXT_meshopt_compression":
            {{"buffer":0,"byteOffset":{},"byteLength":{},"byteStride":{},"count":6,{}}}}})",
                            6 * stride, offset, size, stride, how));
    return accessor(fmt::format(R"("bufferView":{},"count":6,{})", number, type));
  };
  const auto add_vertices = [&](const std::string& plain, const std::string& how,
                                const std::string& type) {
    const int stride = static_cast<int>(plain.size()) / 6;
    return add_packed(
        meshopt_encodeVertexBuffer(packed.data(), packed.size(), plain.data(), 6, stride), stride,
        R"("mode":"ATTRIBUTES")" + how, type);
  };
  // 1 is spelt as 2 times 2 to the power of -1.
  std::string places;
  for (const auto& corner : kSquare) {
    for (const float value : corner) places += little({value == 0 ? 0 : 0xFF000002});
  }
  const std::string positions =
      add_vertices(places, R"(,"filter":"EXPONENTIAL")", R"("type":"VEC3","componentType":5126)");
  const std::string colours =
      add_vertices(repeated(big(0xFF0000FF, 4), 6), "",
                   R"("type":"VEC4","componentType":5121,"normalized":true)");
  const std::array<unsigned, 6> indices{0, 1, 2, 3, 4, 5};
  return fmt::format(
      R"("attributes":{{"POSITION":{},"COLOR_0":{}}},"indices":{})", positions, colours,
      add_packed(meshopt_encodeIndexBuffer(packed.data(), packed.size(), indices.data(), 6), 2,
                 R"("mode":"TRIANGLES")", R"("type":"SCALAR","componentType":5123)"));
}

std::string Gltf::glb(const std::string& primitive, const std::string& members,
                      const std::string& mesh_members) const {
  std::string json = fmt::format(
      R"({{"asset":{{"version":"2.0"}},"scenes":[{{"nodes":[0]}}],"buffers":[{{"byteLength":{}}}],
      "bufferViews":[{}],"accessors":[{}],"meshes":[{{"primitives":[{{{}}}]{}}}],{}}})",
      data_.size(), fmt::join(views_, ","), fmt::join(accessors_, ","), primitive, mesh_members,
      members);
  json.append(-json.size() % 4, ' ');
  return "glTF" + little({2, 28 + std::ssize(json) + std::ssize(data_), std::ssize(json)}) +
         "JSON" + json + little({std::ssize(data_), 0x4E4942}) + data_;
}

}  // namespace import_test::mesh
