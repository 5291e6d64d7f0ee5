// Writes Wavefront OBJ, in quads, and the MTL file that has its colours.
#include <fmt/ranges.h>

#include "host/volume/export/exporting.hpp"
#include "host/volume/registry.hpp"

namespace volume::obj {
namespace {

std::string materials_of(std::span<const Paint> paints) {
  std::string text;
  for (const Paint& paint : paints) {
    const std::array<double, 3> srgb = paint.srgb();
    const std::string colour = fmt::format("{:.6f}", fmt::join(srgb, " "));
    text += fmt::format("newmtl {}\nKd {}\nKs 0 0 0\nd {}\n", paint.name, colour, paint.opacity);
    if (paint.is_metal) text += "Pm 1\n";
    if (paint.glows) text += fmt::format("Ke {}\n", colour);
    text += '\n';
  }
  return text;
}

// Its place, from 1, among the normals that the file lists.
int number_of_normal(const Steps& normal) {
  const int axis = normal[0] != 0 ? 0 : normal[1] != 0 ? 1 : 2;
  return 2 * axis + (normal[axis] > 0 ? 2 : 1);
}

std::string write(const Volume& volume) {
  Job& job = volume.job();
  const std::string library = companion_of(job.output.empty() ? "model.obj" : job.output).value();
  if (last_name_of(library).find_first_of("\r\n") != std::string_view::npos) {
    refuse("the name of an .obj file cannot have a line break");
  }
  const Surface surface = painted_surface(volume, bounds_to_export(volume));
  report_mesh_losses(volume, ".obj", surface.paints);
  job.counts["triangles_written"] = 2 * surface.faces.size();
  job.companion = materials_of(surface.paints);

  std::string text = fmt::format("mtllib {}\n", last_name_of(library));
  const std::vector<Steps> corners = surface.faces.corners();
  for (const auto& [x, y, z] : corners) {
    text += fmt::format("v {} {} {}\n", double{in_blocks(x)}, double{in_blocks(y)},
                        double{in_blocks(z)});
  }
  text += "vn -1 0 0\nvn 1 0 0\nvn 0 -1 0\nvn 0 1 0\nvn 0 0 -1\nvn 0 0 1\n";
  std::optional<unsigned> in_use;
  surface.faces.for_each([&](unsigned paint, const Quad& quad) {
    if (std::exchange(in_use, paint) != paint) {
      text += fmt::format("usemtl {}\n", surface.paints[paint].name);
    }
    text += 'f';
    for (const Steps& corner : quad.corners) {
      text +=
          fmt::format(" {}//{}", std::ranges::lower_bound(corners, corner) - corners.begin() + 1,
                      number_of_normal(quad.normal));
    }
    text += '\n';
  });
  return text;
}

const Registration kWrite{Operator{"write-obj", kChunks, "obj", writing(write)}};

}  // namespace
}  // namespace volume::obj
