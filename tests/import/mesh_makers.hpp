// glTF files and textures of the kinds that makers.hpp has not.
#pragma once

#include "tests/import/makers.hpp"

namespace import_test::mesh {

// Pixels are 0xRRGGBBAA, from the top left.
std::string tga(int width, const std::vector<std::uint32_t>& pixels);
std::string webp(std::uint32_t rgb);
// Red and green, above blue and white.
inline const std::vector<std::uint32_t> kQuarterColours{0xFF0000, 0x00FF00, 0x0000FF, 0xFFFFFF};

std::string shorts(std::initializer_list<int> values);

// Each function that adds something returns its index, as JSON.
class Gltf {
 public:
  static constexpr int kInt8 = 5120, kUint8 = 5121, kInt16 = 5122, kUint16 = 5123, kFloat = 5126;

  std::string view(const std::string& bytes, const std::string& more = "");
  std::string accessor(const std::string& members);
  // `more` goes at the end of the accessor's members.
  std::string values(const std::string& type, int component, const std::string& bytes,
                     const std::string& more = "");
  // The two triangles of a square from (0, 0) to (1, 1), as positions or as texture coordinates.
  std::string square();
  std::string square_coordinates();
  // These give the members of a primitive: that square in red, and compressed.
  std::string draco_square();
  std::string meshopt_square();

  // `members` must have "nodes", of which the first is the scene.
  std::string glb(const std::string& primitive,
                  const std::string& members = R"("nodes":[{"mesh":0}])",
                  const std::string& mesh_members = "") const;

 private:
  std::string data_;
  Strings views_, accessors_;
};

}  // namespace import_test::mesh
