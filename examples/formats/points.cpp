// A list of points: the line "points", and then "X Y Z RRGGBB" for each.
#include <sstream>

#include "host/volume/registry.hpp"

namespace volume {
namespace {

bool is_points(const File& file) { return file.text().starts_with("points"); }

void read_points(const File& file, Volume& volume) {
  if (!is_points(file)) refuse("it is not a list of points");
  const int albedo = volume.job().legend.add_attribute(kAlbedo);
  std::istringstream in{std::string(file.text().substr(6))};
  for (int count = 1; !(in >> std::ws).eof(); ++count) {
    Int3 point;
    unsigned rgb = 0;
    in >> std::dec >> point.x >> point.y >> point.z >> std::hex >> rgb;
    if (!in) refuse("point {} is not X Y Z RRGGBB", count);
    const Int3 at = box_in_world(cast<std::int64_t>(point), {1, 1, 1}).low;
    const auto part = [&](int shift) { return (rgb >> shift & 255) / 255.0; };
    volume.set(at, engine::blocks::kPlaster);
    volume.set_value(albedo, at, {part(16), part(8), part(0)});
  }
}

const Registration kPoints[] = {
    Format{"points", "List of points", {".points"}, is_points},
    Operator{"read-points", "points", "painted", reading_whole(read_points)},
};

}  // namespace
}  // namespace volume
