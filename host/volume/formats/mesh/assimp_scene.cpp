#include "host/volume/formats/mesh/assimp_scene.hpp"

#include <assimp/GltfMaterial.h>
#include <assimp/postprocess.h>

#include <cmath>

#include "host/volume/colours.hpp"

namespace volume::mesh {
namespace {

float brightest(const aiColor3D& colour) { return std::max({colour.r, colour.g, colour.b}); }

Block base_of(const aiMaterial& material, bool textured) {
  aiColor3D emitted, ambient;
  aiString alpha_mode;
  float opacity = 1, transmission = 0;
  material.Get(AI_MATKEY_COLOR_EMISSIVE, emitted);
  material.Get(AI_MATKEY_COLOR_AMBIENT, ambient);
  material.Get(AI_MATKEY_OPACITY, opacity);
  material.Get(AI_MATKEY_TRANSMISSION_FACTOR, transmission);
  material.Get(AI_MATKEY_GLTF_ALPHAMODE, alpha_mode);
  // An emissive texture says where it glows, which is seldom everywhere. Old scenes give their
  // lamps an ambient colour above 1.
  const bool glows =
      brightest(emitted) >= 0.5F && material.GetTextureCount(aiTextureType_EMISSIVE) == 0;
  if (glows || (brightest(ambient) > 1 && !textured)) return engine::blocks::kLamp;
  const bool blends = alpha_mode.length == 0 || alpha_mode == aiString("BLEND");
  return (blends && opacity < 0.9F) || transmission > 0.5F ? engine::blocks::kGlass
                                                           : engine::blocks::kPlaster;
}

// Assimp's own validation would also refuse flaws that do no harm, such as a part with no faces.
void check_indices(const aiScene& scene) {
  for (const aiMesh* mesh : std::span(scene.mMeshes, scene.mNumMeshes)) {
    if (mesh->mMaterialIndex >= scene.mNumMaterials) refuse("a material's index is out of range");
    for (const aiFace& face : std::span(mesh->mFaces, mesh->mNumFaces)) {
      for (const unsigned vertex : std::span(face.mIndices, face.mNumIndices)) {
        if (vertex >= mesh->mNumVertices) refuse("a vertex's index is out of range");
      }
    }
  }
}

}  // namespace

AssimpScene::AssimpScene(Kind kind, const File& file)
    : kind_(kind), files_(new AssimpFiles(kind, file)) {
  importer_.SetIOHandler(files_);
  scene_ = importer_.ReadFile(files_->model_name(), 0);
  if (scene_ != nullptr) {
    check_indices(*scene_);
    scene_ = importer_.ApplyPostProcessing(aiProcess_Triangulate | aiProcess_TransformUVCoords);
  }
  if (scene_ == nullptr || scene_->mRootNode == nullptr) {
    refuse("Assimp cannot read it: {}", printable(importer_.GetErrorString()));
  }
  if (!files_->missing().empty()) {
    header_.warnings.push_back(
        fmt::format("{} is missing, so the model is grey", printable(files_->missing())));
  }
  for (const aiMaterial* material : std::span(scene_->mMaterials, scene_->mNumMaterials))
    add_material(*material);
  header_.materials.emplace_back();  // for meshes that lack the coordinates for their texture
  add_instances(*scene_->mRootNode, {});
  measure();
}

// Only glTF says that its numbers are linear.
Float3 AssimpScene::linear(float red, float green, float blue) const {
  if (kind_ == Kind::kGltf) return {red, green, blue};
  return cast<float>(Real3{to_linear(red), to_linear(green), to_linear(blue)});
}

void AssimpScene::add_material(const aiMaterial& source) {
  aiColor3D diffuse(0.7F);
  if (kind_ == Kind::kObj || kind_ == Kind::kGltf) source.Get(AI_MATKEY_COLOR_DIFFUSE, diffuse);
  Paint& paint = paints_.emplace_back(Paint{linear(diffuse.r, diffuse.g, diffuse.b)});
  Material& material = header_.materials.emplace_back();
  aiString name;
  std::array<aiTextureMapMode, 3> modes{};
  if (source.GetTexture(aiTextureType_DIFFUSE, 0, &name, nullptr, &paint.uv_set, nullptr, nullptr,
                        modes.data()) == aiReturn_SUCCESS) {
    material.texture = add_texture(name.C_Str());
    material.repeats = modes[0] != aiTextureMapMode_Clamp;
  }
  material.base = base_of(source, material.texture >= 0);
  aiColor3D emitted;
  source.Get(AI_MATKEY_COLOR_EMISSIVE, emitted);
  if (material.base == engine::blocks::kLamp && brightest(emitted) > 0) {
    emitted = emitted * (1 / std::max(brightest(emitted), 1.0F));
    paint.colour = linear(emitted.r, emitted.g, emitted.b);
  }
}

int AssimpScene::add_texture(const std::string& name) {
  auto& textures = header_.textures;
  const auto known = std::ranges::find(textures, name, &std::pair<std::string, std::string>::first);
  if (known != textures.end()) return static_cast<int>(known - textures.begin());
  std::optional<std::string_view> bytes;
  if (const aiTexture* inside = scene_->GetEmbeddedTexture(name.c_str()); inside == nullptr) {
    bytes = files_->read(name);
  } else if (inside->mHeight == 0) {
    bytes.emplace(reinterpret_cast<const char*>(inside->pcData), inside->mWidth);
  }
  if (!bytes) {
    header_.warnings.push_back(
        fmt::format("the texture {} is missing, so a plain colour is used", printable(name)));
    return -1;
  }
  textures.emplace_back(name, *bytes);
  return static_cast<int>(textures.size()) - 1;
}

void AssimpScene::add_instances(const aiNode& node, const aiMatrix4x4& outer) {
  const aiMatrix4x4 transform = outer * node.mTransformation;
  for (const unsigned number : std::span(node.mMeshes, node.mNumMeshes)) {
    if (number >= scene_->mNumMeshes) refuse("a mesh's index is out of range");
    const aiMesh& mesh = *scene_->mMeshes[number];
    instances_.push_back({&mesh, transform});
    header_.triangles += mesh.mNumFaces;
    if (header_.triangles > limit::kTriangles) {
      refuse("it has more than {} triangles", limit::kTriangles);
    }
    if (header_.materials[mesh.mMaterialIndex].texture >= 0 &&
        !mesh.HasTextureCoords(paints_[mesh.mMaterialIndex].uv_set)) {
      header_.warnings.emplace_back("a mesh has no texture coordinates, so a plain colour is used");
    }
  }
  for (const aiNode* child : std::span(node.mChildren, node.mNumChildren))
    add_instances(*child, transform);
}

void AssimpScene::measure() {
  header_.triangles = 0;
  header_.low = {INFINITY, INFINITY, INFINITY};
  header_.high = Float3{} - header_.low;
  for_each_triangle([&](const Triangle& triangle) {
    ++header_.triangles;
    for (const auto& [at, colour, u, v] : triangle.corners) {
      if (!std::isfinite(at.x + at.y + at.z)) refuse("a vertex's position is not a finite number");
      header_.low = least(header_.low, at);
      header_.high = greatest(header_.high, at);
    }
  });
  if (header_.triangles == 0) refuse("it holds no triangles");
}

Corner AssimpScene::corner_of(const Instance& instance, unsigned vertex) const {
  const aiMesh& mesh = *instance.mesh;
  const Paint& paint = paints_[mesh.mMaterialIndex];
  const aiVector3D at = instance.transform * mesh.mVertices[vertex];
  Corner corner{{at.x, at.y, at.z}, paint.colour};
  // In glTF the factor, the vertices' colours and the texture multiply. Elsewhere the last wins.
  const auto apply = [&](const Float3& by) {
    const Float3 under = kind_ == Kind::kGltf ? corner.colour : Float3{1, 1, 1};
    corner.colour = {under.x * by.x, under.y * by.y, under.z * by.z};
  };
  if (mesh.HasVertexColors(0)) {
    const aiColor4D& own = mesh.mColors[0][vertex];
    apply(linear(own.r, own.g, own.b));
  }
  if (header_.materials[mesh.mMaterialIndex].texture >= 0 && mesh.HasTextureCoords(paint.uv_set)) {
    apply({1, 1, 1});
    corner.u = mesh.mTextureCoords[paint.uv_set][vertex].x;
    corner.v = mesh.mTextureCoords[paint.uv_set][vertex].y;
  }
  return corner;
}

void AssimpScene::for_each_triangle(const std::function<void(const Triangle&)>& take) const {
  for (const Instance& instance : instances_) {
    const aiMesh& mesh = *instance.mesh;
    unsigned material = mesh.mMaterialIndex;
    if (header_.materials[material].texture >= 0 &&
        !mesh.HasTextureCoords(paints_[material].uv_set)) {
      material = scene_->mNumMaterials;
    }
    for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
      if (face.mNumIndices != 3) continue;
      take({{corner_of(instance, face.mIndices[0]), corner_of(instance, face.mIndices[1]),
             corner_of(instance, face.mIndices[2])},
            material});
    }
  }
}

}  // namespace volume::mesh
