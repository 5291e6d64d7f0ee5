// What a MagicaVoxel file holds, in its own axes: right-handed, with z up.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "host/volume/file.hpp"

namespace volume::vox {

inline constexpr std::string_view kMagic = "VOX ";
inline constexpr int kLongestSide = 256;
inline constexpr int kColours = 256;  // index 0 is empty

enum class Finish : std::uint8_t { kDiffuse, kMetal, kGlass, kEmissive, kGlowingGlass };

struct Model {
  Int3 size;
  Bytes voxels;  // x, y, z and colour index
};

// A signed permutation, which may mirror, and then a move.
struct Transform {
  std::array<Long3, 3> rows{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
  Long3 move;

  Long3 turned(const Long3& point) const;
  // `inner` first, then this.
  Transform operator*(const Transform& inner) const;
};

// A transform, a group or a shape.
struct Node {
  Transform transform;
  std::string_view name;
  bool hidden = false;
  int layer = -1;
  std::vector<int> children;
  int model = -1;
};

struct Scene {
  std::vector<Model> models;
  std::map<int, Node> nodes;  // the root is 0
  std::map<int, bool> hidden_layers;
  std::array<std::uint32_t, kColours> colours{};  // 0xRRGGBB
  std::array<Finish, kColours> finishes{};
  // What is not understood: of each colour, such as "the material '_hair'"; and whole chunks.
  std::array<std::string, kColours> unknown_finishes{};
  std::set<std::string> unknown_chunks;
};

// The scene refers to the bytes. Of an animation it holds the first frame.
Scene parse(Bytes bytes);

// A model where the scene's graph puts it.
struct Instance {
  const Model* model;
  Transform transform;
  Int3 pivot;
  std::string_view name;  // of the nearest node on the way to it that has one

  // The cell of one of its voxels, in our axes.
  Long3 cell_of(Bytes voxel) const;
};
// Those that show. It places no voxel, so that a bad graph is refused quickly.
std::vector<Instance> instances_in(const Scene& scene);

}  // namespace volume::vox
