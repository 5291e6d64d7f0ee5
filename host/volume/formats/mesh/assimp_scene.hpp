// A mesh as Assimp has read it, in voxbeam's terms.
#pragma once

#include <assimp/scene.h>

#include <assimp/Importer.hpp>

#include "host/volume/formats/mesh/assimp_files.hpp"

namespace volume::mesh {

class AssimpScene {
 public:
  AssimpScene(Kind kind, const File& file);

  const Header& header() const { return header_; }
  void for_each_triangle(const std::function<void(const Triangle&)>& take) const;

 private:
  struct Instance {
    const aiMesh* mesh;
    aiMatrix4x4 transform;
  };
  struct Paint {
    Float3 colour;
    unsigned uv_set = 0;
  };

  void add_instances(const aiNode& node, const aiMatrix4x4& outer);
  void add_material(const aiMaterial& source);
  int add_texture(const std::string& name);
  void measure();
  Float3 linear(float red, float green, float blue) const;
  Corner corner_of(const Instance& instance, unsigned vertex) const;

  Kind kind_;
  Assimp::Importer importer_;
  AssimpFiles* files_;  // the importer owns it
  const aiScene* scene_;
  std::vector<Instance> instances_;
  std::vector<Paint> paints_;  // by material
  Header header_;
};

}  // namespace volume::mesh
