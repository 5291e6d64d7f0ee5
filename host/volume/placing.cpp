#include "host/volume/placing.hpp"

#include <cmath>
#include <set>
#include <utility>

#include "host/volume/backdrop.hpp"
#include "host/volume/built.hpp"
#include "host/volume/enlarger.hpp"
#include "host/volume/refusal.hpp"

namespace volume {
namespace {

// From a model's cells to the world's.
struct Placement {
  Box from;
  Long3 corner;
  int scale = 1;
  int turn = 0;

  Long3 size() const {
    const Long3 sides = from.size() * std::int64_t{scale};
    return turn % 2 == 0 ? sides : Long3{sides.z, sides.y, sides.x};
  }
  Box cells_for(Int3 at) const {
    const Long3 within = cast<std::int64_t>(at) - cast<std::int64_t>(from.low);
    return box_in_world(corner + turned_within(within, from.size(), turn) * std::int64_t{scale},
                        {scale, scale, scale});
  }
};

// Before any memory is spent on it.
void check_size(const Volume& model, const Placement& placement) {
  const double growth = std::pow(placement.scale + 1, 3);
  if (static_cast<double>(model.regions().size()) * growth <= limit::kRegions) return;
  const auto too_large = [&] {
    refuse("at --scale {} it fills more than {} chunks at once; choose a part with --area",
           placement.scale, limit::kRegions);
  };
  double cells = 0;
  model.for_each_solid([&, each = std::pow(placement.scale, 3)](Int3, const Cell&) {
    cells += each;
    if (cells > limit::kCells) too_large();
  });
  std::set<Key> regions;
  Box last;
  model.for_each_solid([&](Int3 at, const Cell&) {
    const Box touched = placement.cells_for(at).regions();
    if (touched == std::exchange(last, touched)) return;
    touched.for_each([&](Int3 region) { regions.insert(Key::chunk(region)); });
    if (regions.size() > limit::kRegions) too_large();
  });
}

// Copies solid cells, and the values of every cell.
void stamp(const Volume& model, const Placement& placement, Volume& target) {
  Legend& legend = model.job().legend;
  const int normal = legend.attribute_named(kNormal.name).value_or(-1);
  Enlarger enlarger(legend, placement.scale);
  for (const auto& [key, region] : model.regions()) {
    for (int index = 0; index < kCells && key.w == 0; ++index) {
      const Int3 source = cell_of(key, index);
      Cell cell = region.cell(index);
      if (cell.custom.present) cell.custom.turn += placement.turn;
      const Box cells = cell.solid() ? placement.cells_for(source) : Box{};
      cells.for_each([&](Int3 at) {
        const Cell piece = enlarger.piece(cell, at - cells.low);
        if (piece.solid()) target.set(at, piece);
      });
      for (int own = kFirstOwnAttribute; own < std::ssize(region.layers); ++own) {
        if (!region.layers[own]) continue;
        Value value = legend.attributes[own].type.get(region.layer(own), index);
        if (!cell.solid() && value == Value{}) continue;
        for (int turn = 0; turn < placement.turn && own == normal; ++turn) {
          value = {-value[2], value[1], value[0], value[3]};
        }
        placement.cells_for(source).for_each([&](Int3 at) { target.set_value(own, at, value); });
      }
    }
  }
}

}  // namespace

Volume placed(const Volume& model) {
  Job& job = model.job();
  const Options& options = job.options;
  const Box bounds = model.bounds();
  Placement placement{bounds, cast<std::int64_t>(options.at ? options.at->corner : bounds.low),
                      options.scale, options.turn};
  const Long3 size = placement.size();
  if (options.at && options.at->above_surface && job.base) {
    const Int3 middle =
        box_in_world(placement.corner + Long3{size.x / 2, 0, size.z / 2}, {1, 1, 1}).low;
    placement.corner.y +=
        Backdrop(job.legend.settings, job.base.get()).surface(job, middle.x, middle.z);
  }
  box_in_world(placement.corner, size);
  if (options.scale != 1) check_size(model, placement);
  Volume result(job);
  stamp(model, placement, result);
  return result;
}

Volume laid_over_base(const Volume& model) {
  Job& job = model.job();
  Backdrop backdrop(job.legend.settings, job.base.get());
  Volume result(job);
  for (const auto& [key, region] : model.regions()) {
    backdrop.load(key, result);
    const std::span<Origins::Mark> marks = marks_in(result, result.region(key));
    for (int index = 0; index < std::ssize(marks); ++index) {
      if (region.cell(index).solid()) marks[index] = 0;
    }
  }
  stamp(model, {}, result);
  note_natural_types(model);
  return result;
}

}  // namespace volume
