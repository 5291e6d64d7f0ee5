// Triangles with colours, and the steps from a file of them to cells.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "host/volume/file.hpp"
#include "host/volume/volume.hpp"

namespace volume::mesh {

enum class Kind : std::uint8_t { kObj, kStl, kPly, kGltf };

using Float3 = Vector<float>;

// Colours here are linear.
struct Corner {
  Float3 position;
  Float3 colour{1, 1, 1};
  float u = 0, v = 0;  // v counts from the picture's bottom
};

struct Triangle {
  std::array<Corner, 3> corners;
  std::uint32_t material = 0;
};

struct Material {
  Block base = engine::blocks::kPlaster;
  int texture = -1;  // its place in the header's list
  bool repeats = true;
};

struct Header {
  Float3 low, high;
  std::uint64_t triangles = 0;
  std::vector<Material> materials;
  std::vector<std::pair<std::string, std::string>> textures;  // a name, and a file's bytes
  std::vector<std::string> warnings;
};

// By its first bytes and its length.
bool looks_like(Kind kind, const File& file);
// Refuses what would make Assimp misread the file, or take long over finding its fault.
void check(Kind kind, const File& file);
void check_gltf(const File& file);

// Runs Assimp in a child process, because damaged files can crash it. Triangles have had their
// nodes' transforms applied.
void run_assimp(Kind kind, const File& file, const std::function<void(const Header&)>& begin,
                const std::function<void(const Triangle&)>& take);

// Makes cells of the format "painted". A cell is solid if any triangle meets or touches it.
class Voxeliser {
 public:
  Voxeliser(const Header& header, Volume& volume);
  ~Voxeliser();

  void add(const Triangle& triangle);
  // Fills the inside, if the options ask for that.
  void finish();

 private:
  struct Texture;

  Real3 place(const Float3& position) const;
  Value colour_at(const Triangle& triangle, const Real3& weights) const;
  void paint(Int3 at, const Triangle& triangle, const std::array<Real3, 3>& corners);

  Volume& volume_;
  Volume ranks_;  // how well each cell's colour suits it, as its material
  std::vector<Material> materials_;
  std::vector<Texture> textures_;
  Real3 origin_;
  double scale_ = 0;
  int albedo_;
  std::optional<int> normal_;
};

// Gives each cell that the outside cannot reach the look of the wall before it along x.
void fill_inside(Volume& volume, int albedo);

}  // namespace volume::mesh
