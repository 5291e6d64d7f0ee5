// Writes binary glTF: one mesh, with a primitive and a material for each paint.
#include <fmt/ranges.h>

#include "host/volume/colours.hpp"
#include "host/volume/export/exporting.hpp"
#include "host/volume/registry.hpp"

namespace volume::glb {
namespace {

constexpr std::size_t kVertexBytes = 6 * sizeof(float);  // a position and a normal
constexpr std::array<std::uint32_t, 6> kQuadIndices{0, 1, 2, 0, 2, 3};

struct Primitive {
  std::size_t first_byte = 0;
  std::size_t quads = 0;
  std::array<float, 3> least{HUGE_VALF, HUGE_VALF, HUGE_VALF}, greatest{};
};

std::string material_of(const Paint& paint) {
  std::array<double, 3> linear = paint.srgb();
  for (double& channel : linear) channel = to_linear(channel);
  const std::string colour = fmt::format("{:.6f}", fmt::join(linear, ","));
  return fmt::format(R"({{"name":"{}","pbrMetallicRoughness":{{"baseColorFactor":[{},{}],)"
                     R"("metallicFactor":{},"roughnessFactor":{}}}{}{}}})",
                     paint.name, colour, paint.opacity, paint.is_metal ? 1 : 0,
                     paint.is_metal ? 0.5 : 1,
                     paint.glows ? fmt::format(R"(,"emissiveFactor":[{}])", colour) : "",
                     paint.opacity < 1 ? R"(,"alphaMode":"BLEND","doubleSided":true)" : "");
}

// Its positions, its normals and its indices. All primitives share those of the longest.
std::string accessors_of(const Primitive& primitive) {
  constexpr int kUnsignedInt = 5125, kFloat = 5126;
  const std::string vectors = fmt::format(
      R"("bufferView":0,"componentType":{},"type":"VEC3","count":{})", kFloat, 4 * primitive.quads);
  const auto exactly = [](const std::array<float, 3>& point) {
    return fmt::format("[{},{},{}]", double{point[0]}, double{point[1]}, double{point[2]});
  };
  return fmt::format(R"({{{0},"byteOffset":{1},"min":{2},"max":{3}}},{{{0},"byteOffset":{4}}},)"
                     R"({{"bufferView":1,"componentType":{5},"type":"SCALAR","count":{6}}})",
                     vectors, primitive.first_byte, exactly(primitive.least),
                     exactly(primitive.greatest), primitive.first_byte + kVertexBytes / 2,
                     kUnsignedInt, kQuadIndices.size() * primitive.quads);
}

std::string json_of(std::span<const Paint> paints, std::span<const Primitive> primitives,
                    std::size_t vertex_bytes, std::size_t all_bytes) {
  constexpr int kVertexBuffer = 34962, kIndexBuffer = 34963;
  std::vector<std::string> parts, materials, accessors;
  for (std::size_t i = 0; i < paints.size(); ++i) {
    parts.push_back(
        fmt::format(R"({{"attributes":{{"POSITION":{},"NORMAL":{}}},"indices":{},"material":{}}})",
                    3 * i, 3 * i + 1, 3 * i + 2, i));
    materials.push_back(material_of(paints[i]));
    accessors.push_back(accessors_of(primitives[i]));
  }
  return fmt::format(
      R"({{"asset":{{"version":"2.0","generator":"voxbeam"}},"scene":0,"scenes":[{{"nodes":[0]}}],)"
      R"("nodes":[{{"mesh":0}}],"meshes":[{{"primitives":[{0}]}}],"materials":[{1}],)"
      R"("accessors":[{2}],"buffers":[{{"byteLength":{3}}}],"bufferViews":[)"
      R"({{"buffer":0,"byteLength":{4},"byteStride":{5},"target":{6}}},)"
      R"({{"buffer":0,"byteOffset":{4},"byteLength":{7},"target":{8}}}]}})",
      fmt::join(parts, ","), fmt::join(materials, ","), fmt::join(accessors, ","), all_bytes,
      vertex_bytes, kVertexBytes, kVertexBuffer, all_bytes - vertex_bytes, kIndexBuffer);
}

std::vector<Primitive> put_vertices(const Surface& surface, std::string& buffer) {
  std::vector<Primitive> primitives(surface.paints.size());
  surface.faces.for_each([&](unsigned paint, const Quad& quad) {
    Primitive& primitive = primitives[paint];
    if (primitive.quads++ == 0) primitive.first_byte = buffer.size();
    for (const Steps& corner : quad.corners) {
      for (int axis = 0; axis < 3; ++axis) {
        const float at = in_blocks(corner[axis]);
        put_little(buffer, at);
        primitive.least[axis] = std::min(primitive.least[axis], at);
        primitive.greatest[axis] = std::max(primitive.greatest[axis], at);
      }
      for (const int along : quad.normal) put_little(buffer, static_cast<float>(along));
    }
  });
  return primitives;
}

std::string write(const Volume& volume) {
  Job& job = volume.job();
  if (extension_of(job.output) == ".gltf") refuse("voxbeam writes glTF only as a .glb file");
  const Surface surface = painted_surface(volume, bounds_to_export(volume));
  report_mesh_losses(volume, ".glb", surface.paints);
  job.counts["triangles_written"] = 2 * surface.faces.size();

  std::string buffer;
  const std::vector<Primitive> primitives = put_vertices(surface, buffer);
  const std::size_t vertex_bytes = buffer.size();
  const std::size_t most_quads = std::ranges::max(primitives, {}, &Primitive::quads).quads;
  for (std::uint32_t quad = 0; quad < most_quads; ++quad) {
    for (const std::uint32_t index : kQuadIndices) put_little(buffer, 4 * quad + index);
  }
  std::string json = json_of(surface.paints, primitives, vertex_bytes, buffer.size());
  json.resize((json.size() + 3) / 4 * 4, ' ');

  constexpr std::size_t kHeaderBytes = 12 + 8 + 8;  // of the file and of its two chunks
  const auto word = [](std::size_t number) { return static_cast<std::uint32_t>(number); };
  std::string head = "glTF";
  put_little(head, word(2), word(kHeaderBytes + json.size() + buffer.size()), word(json.size()));
  put_little(head.append("JSON").append(json), word(buffer.size()));
  buffer.insert(0, head.append("BIN").append(1, '\0'));
  return buffer;
}

const Registration kWrite{Operator{"write-glb", kChunks, "gltf", writing(write)}};

}  // namespace
}  // namespace volume::glb
