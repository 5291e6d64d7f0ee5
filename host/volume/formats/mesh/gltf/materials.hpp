// glTF's materials.
#pragma once

#include "host/volume/formats/mesh/gltf/document.hpp"
#include "host/volume/formats/mesh/material.hpp"

namespace volume::mesh::gltf {

// The material's maps, in the order of their slots.
inline constexpr std::array kMaps{&Material::colour_map, &Material::emission_map,
                                  &Material::transmission_map};

struct MappedMaterial {
  Material material;
  std::array<std::uint64_t, kMaps.size()> sets{};  // the TEXCOORD that each map uses
};

// glTF's default, if there is no reference.
MappedMaterial read_material(Document& document, const Json& reference);

}  // namespace volume::mesh::gltf
