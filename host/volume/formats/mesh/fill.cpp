#include <deque>

#include "host/volume/formats/mesh/voxeliser.hpp"

namespace volume::mesh {

void fill_inside(Volume& volume, int albedo) {
  // With a margin all round, the outside is in one piece.
  const Box bounds = volume.bounds();
  const Box room{bounds.low - Int3{1, 1, 1}, bounds.high + Int3{1, 1, 1}};
  const Long3 size = room.size();
  const auto number = [&](Int3 at) {
    const auto [x, y, z] = at - room.low;
    return (y * size.z + z) * size.x + x;
  };
  std::vector<bool> known(size.x * size.y * size.z);  // to be solid, or to be outside
  volume.for_each_solid([&](Int3 at, const Cell&) { known[number(at)] = true; });

  constexpr std::array<Int3, 6> kSteps{
      {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}};
  for (std::deque<Int3> front{room.low}; !front.empty(); front.pop_front()) {
    for (const Int3& step : kSteps) {
      const Int3 next = front.front() + step;
      if (!room.has(next) || known[number(next)]) continue;
      known[number(next)] = true;
      front.push_back(next);
    }
  }

  bool any = false;
  bounds.for_each([&](Int3 at) {
    if (known[number(at)]) return;
    const Int3 before = at - Int3{1, 0, 0};
    volume.set(at, volume.get(before));
    volume.set_value(albedo, at, volume.value(albedo, before));
    any = true;
  });
  if (!any) volume.job().warnings.insert("it encloses no space, so there was nothing to fill");
}

}  // namespace volume::mesh
