#include "host/volume/formats/mesh/mesh.hpp"
#include "host/volume/registry.hpp"

namespace volume::mesh {
namespace {

void read_mesh(Kind kind, const File& file, Volume& volume) {
  Job& job = volume.job();
  if (job.options.fill && job.options.size > limit::kFilledMeshSize) {
    refuse("a filled mesh may have a size of at most {}", limit::kFilledMeshSize);
  }
  check(kind, file);
  std::unique_ptr<Voxeliser> voxeliser;
  std::uint64_t done = 0, total = 0;
  const auto begin = [&](const Header& header) {
    job.counts["triangles"] = total = header.triangles;
    job.warnings.insert(header.warnings.begin(), header.warnings.end());
    voxeliser = std::make_unique<Voxeliser>(header, volume);
  };
  run_assimp(kind, file, begin, [&](const Triangle& triangle) {
    voxeliser->add(triangle);
    if (++done % 256 == 0) job.progress(static_cast<double>(done) / static_cast<double>(total));
  });
  voxeliser->finish();
}

struct MeshFormat {
  MeshFormat(Kind kind, const std::string& name, const std::string& description,
             const std::vector<std::string>& extensions)
      : format(Format{name, description, extensions,
                      [=](const File& file) { return looks_like(kind, file); }}),
        reader(Operator{"voxelise-" + name, name, "painted",
                        reading_whole([=](const File& file, Volume& volume) {
                          read_mesh(kind, file, volume);
                        })}) {}

  Registration format;
  Registration reader;
};

const MeshFormat kMeshFormats[] = {
    {Kind::kObj, "obj", "Wavefront OBJ mesh", {".obj"}},
    {Kind::kStl, "stl", "STL mesh", {".stl"}},
    {Kind::kPly, "ply", "PLY mesh", {".ply"}},
    {Kind::kGltf, "gltf", "glTF mesh", {".gltf", ".glb"}},
};

}  // namespace
}  // namespace volume::mesh
