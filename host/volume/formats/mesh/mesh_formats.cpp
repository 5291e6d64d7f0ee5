#include "host/volume/formats/mesh/context.hpp"
#include "host/volume/formats/mesh/voxeliser.hpp"
#include "host/volume/registry.hpp"

namespace volume::mesh {
namespace {

using Reader = Mesh (*)(const File&, Context&);

void read_mesh(Reader read, const File& file, Volume& volume) {
  Job& job = volume.job();
  if (job.options.fill && job.options.size > limit::kFilledMeshSize) {
    refuse("a filled mesh may have a size of at most {}", limit::kFilledMeshSize);
  }
  if (file.bytes.empty()) refuse("it is empty");
  Context context(job, file);
  const Mesh mesh = read(file, context);
  const Extent extent(mesh);
  if (extent.triangles == 0) {
    refuse("it holds no triangles{}", context.has_lines() ? ", only points or lines" : "");
  }
  if (context.has_lines()) context.warn("its points and lines have no surface, and were left out");
  job.counts["triangles"] = extent.triangles;
  if (!voxelise(mesh, extent, true, volume)) {
    context.warn("all of it is fully transparent, so it is shown as opaque");
    voxelise(mesh, extent, false, volume);
  }
  if (job.options.fill) fill_inside(volume, job.legend.add_attribute(kAlbedo));
}

struct MeshFormat {
  MeshFormat(const std::string& name, const std::string& description,
             const std::vector<std::string>& extensions, bool (*recognises)(const File&),
             Reader read)
      : format(Format{name, description, extensions, recognises}),
        reader(Operator{"voxelise-" + name, name, "painted",
                        reading_whole([=](const File& file, Volume& volume) {
                          read_mesh(read, file, volume);
                        })}) {}

  Registration format;
  Registration reader;
};

const MeshFormat kMeshFormats[] = {
    {"obj", "Wavefront OBJ mesh", {".obj"}, is_obj, read_obj},
    {"stl", "STL mesh", {".stl"}, is_stl, read_stl},
    {"ply", "PLY mesh", {".ply"}, is_ply, read_ply},
    {"gltf", "glTF mesh", {".glb", ".gltf"}, is_gltf, read_gltf},
};

}  // namespace
}  // namespace volume::mesh
