// Writes binary STL for a printer: a closed solid, with Z up.
#include "host/volume/export/exporting.hpp"
#include "host/volume/export/watertight.hpp"
#include "host/volume/registry.hpp"

namespace volume::stl {
namespace {

constexpr std::size_t kCommentBytes = 80;

void report_solid_losses(const Volume& volume, std::size_t bridged) {
  report_mesh_losses(volume, ".stl");
  Job& job = volume.job();
  const engine::BlockTable types = job.legend.table();
  std::uint64_t water = 0;
  volume.for_each_solid(
      [&](Int3, const Cell& cell) { water += types.kind_of(cell.cube) == engine::Kind::kWater; });
  job.warnings.insert("a .stl file has a shape alone, without colours, glass or light");
  if (water != 0) job.warnings.insert(fmt::format("its {} cells of water are solid", water));
  if (bridged != 0) {
    job.warnings.insert(fmt::format(
        "parts that touch only along an edge or at a corner are joined at {} corners, by bridges "
        "1/{} of a block wide",
        bridged, kStepsInBlock / (2 * kBridgeSteps)));
  }
}

std::string write(const Volume& volume) {
  const Box bounds = bounds_to_export(volume);
  Faces faces = outer_faces(volume, bounds);
  report_solid_losses(volume, bridge_pinches(faces, volume, bounds));

  // A quarter turn about x takes y to z, and then the model is moved back to the origin.
  const int depth = static_cast<int>(bounds.size().z) * kStepsInBlock;
  std::string bytes = "voxbeam";
  bytes.resize(kCommentBytes + sizeof(std::uint32_t));
  std::uint32_t count = 0;
  triangulate(faces, [&](const std::array<Steps, 3>& corners, const Steps& normal) {
    if (++count > limit::kTriangles) {
      refuse("it would have more than {} triangles; choose a part with --area", limit::kTriangles);
    }
    for (const int along : {normal[0], -normal[2], normal[1]}) {
      put_little(bytes, static_cast<float>(along));
    }
    for (const auto& [x, y, z] : corners) {
      put_little(bytes, in_blocks(x), in_blocks(depth - z), in_blocks(y));
    }
    put_little(bytes, std::uint16_t{0});
  });
  std::memcpy(&bytes[kCommentBytes], &count, sizeof count);
  volume.job().counts["triangles_written"] = count;
  return bytes;
}

const Registration kWrite{Operator{"write-stl", kChunks, "stl", writing(write)}};

}  // namespace
}  // namespace volume::stl
