#include "host/volume/export/patches.hpp"

#include <algorithm>
#include <tuple>

namespace volume {
namespace {

// From here on, in both u and v, the sum of the facings is greater by `change`.
struct Corner {
  int v, u, change;
};

// The row's patches from u = -infinity on. They begin at `v`, and have no end yet.
std::vector<Patch> row_after(std::span<const Patch> row, std::span<const Corner> corners, int v) {
  std::vector<Corner> steps;
  steps.reserve(2 * row.size() + corners.size());
  for (const Patch& patch : row) {
    steps.push_back({v, patch.u0, patch.facing});
    steps.push_back({v, patch.u1, -patch.facing});
  }
  const auto middle = steps.insert(steps.end(), corners.begin(), corners.end());
  std::ranges::inplace_merge(steps, middle, {}, &Corner::u);

  std::vector<Patch> next;
  int sum = 0, open = 0;
  for (std::size_t i = 0; i < steps.size(); ++i) {
    const int u = steps[i].u;
    sum += steps[i].change;
    if ((i + 1 < steps.size() && steps[i + 1].u == u) || sum == open) continue;
    if (open != 0) next.back().u1 = u;
    if (sum != 0) next.push_back({u, v, u, v, sum});
    open = sum;
  }
  return next;
}

}  // namespace

std::vector<Patch> merged(std::span<const Patch> patches) {
  std::vector<Corner> corners;
  corners.reserve(4 * patches.size());
  for (const auto& [u0, v0, u1, v1, facing] : patches) {
    corners.insert(corners.end(),
                   {{v0, u0, facing}, {v0, u1, -facing}, {v1, u0, -facing}, {v1, u1, facing}});
  }
  std::ranges::sort(corners, [](const Corner& a, const Corner& b) {
    return std::tie(a.v, a.u) < std::tie(b.v, b.u);
  });

  std::vector<Patch> finished, row;
  for (auto first = corners.begin(); first != corners.end();) {
    const int v = first->v;
    const auto end =
        std::find_if(first, corners.end(), [v](const Corner& at) { return at.v != v; });
    std::vector<Patch> next = row_after(row, {first, end}, v);
    auto heir = next.begin();
    for (Patch& patch : row) {
      while (heir != next.end() && heir->u0 < patch.u0) ++heir;
      if (heir != next.end() && heir->u0 == patch.u0 && heir->u1 == patch.u1 &&
          heir->facing == patch.facing) {
        heir->v0 = patch.v0;
      } else {
        patch.v1 = v;
        finished.push_back(patch);
      }
    }
    row = std::move(next);
    first = end;
  }
  return finished;
}

}  // namespace volume
