// What the program that `make run` builds knows of meshes: their names, so that it can write them.
// Wherever host/volume/formats/mesh is linked, its registrations replace these.
#include "host/volume/registry.hpp"

namespace volume {
namespace {

void refuse_mesh(const File& /*file*/, Volume& /*volume*/) {
  refuse("'make run' built this program without the readers of meshes: run 'make' to add them");
}

struct AbsentMesh {
  AbsentMesh(const std::string& name, const std::vector<std::string>& extensions)
      : format(Format{name, "mesh", extensions}),
        reader(Operator{"voxelise-" + name, name, "painted", reading_whole(refuse_mesh)}) {}

  Registration format, reader;
};

[[gnu::init_priority(200)]] const AbsentMesh kAbsentMeshes[] = {
    {"obj", {".obj"}}, {"stl", {".stl"}}, {"ply", {".ply"}}, {"gltf", {".glb", ".gltf"}}};

}  // namespace
}  // namespace volume
