// Triangles with colours, and the readers that find them in files.
#pragma once

#include <array>
#include <cstdint>
#include <functional>

#include "host/volume/file.hpp"
#include "host/volume/formats/mesh/material.hpp"

namespace volume::mesh {

class Context;

struct Corner {
  Real3 position;
  Colour colour;
  Coordinates coordinates{};
};

struct Triangle {
  std::array<Corner, 3> corners;
  const Material* material = nullptr;
  bool mapped = true;  // it has the coordinates for its material's maps
};

using Take = std::function<void(const Triangle&)>;
// Gives the same triangles at each call, for as long as its file and its context last.
using Mesh = std::function<void(const Take&)>;

// The corner that lies among these, with weights that add up to 1.
Corner blend(std::span<const Corner> corners, std::span<const double> weights);
// Gives triangles like `model` that cover a face, which may be concave or cross itself.
void split_face(std::span<const Corner> outline, Triangle model, const Take& take);
// Refuses more than limit::kTriangles.
void check_triangle_count(double count);

// These go by the first bytes and the length.
bool is_obj(const File& file);
bool is_stl(const File& file);
bool is_ply(const File& file);
bool is_gltf(const File& file);

Mesh read_obj(const File& file, Context& context);
Mesh read_stl(const File& file, Context& context);
Mesh read_ply(const File& file, Context& context);
Mesh read_gltf(const File& file, Context& context);

}  // namespace volume::mesh
