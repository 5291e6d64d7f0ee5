#include "engine/content/carving.hpp"

#include <algorithm>

#include "engine/base/list.hpp"

namespace engine {
namespace {

constexpr unsigned kMostFineSlabs = 20;
constexpr int kModelParts = ModelVoxel::kFirstArm + ModelVoxel::kMostArms;
static_assert(kMostFineSlabs + kModelParts <= Figure::kMostSlabs);

// Some voxels, summed up.
struct VoxelTally {
  // An empty place in a box is as bad as a voxel whose colour is this far off, squared.
  static constexpr std::int64_t kCostOfGap = 96 * 96;

  int count = 0;
  std::array<int, 3> channels{};
  std::array<int, 3> low{ModelVoxel::kLongestSide, ModelVoxel::kLongestSide,
                         ModelVoxel::kLongestSide};
  std::array<int, 3> high{};  // just past them

  void add(const VoxelTally& more) {
    count += more.count;
    for (unsigned n = 0; n < 3; ++n) {
      channels[n] += more.channels[n];
      low[n] = std::min(low[n], more.low[n]);
      high[n] = std::max(high[n], more.high[n]);
    }
  }
  void add(const ModelVoxel& voxel) {
    const auto [x, y, z] = voxel.at;
    const auto rgb = static_cast<int>(voxel.colour);
    add({1, {rgb >> 16, rgb >> 8 & 255, rgb & 255}, {x, y, z}, {x + 1, y + 1, z + 1}});
  }
  std::uint32_t colour() const {
    return channels[0] / count << 16 | channels[1] / count << 8 | channels[2] / count;
  }
  // The squared error of one box for them all, less a sum that no cut changes.
  std::int64_t error() const {
    std::int64_t squares = 0, volume = 1;
    for (unsigned n = 0; n < 3; ++n) {
      squares += std::int64_t{channels[n]} * channels[n];
      volume *= high[n] - low[n];
    }
    return kCostOfGap * volume - squares / count;
  }
  int twice_middle(unsigned axis) const { return low[axis] + high[axis]; }
};

// Voxels of one part that are to be one slab, and the best way to make two of them.
struct Offcut {
  std::span<ModelVoxel> voxels;
  VoxelTally tally;
  std::int64_t gain = 0;
  unsigned axis = 0;
  int plane = 0;
};

Offcut offcut_of(std::span<ModelVoxel> voxels) {
  Offcut offcut{voxels, {}};
  for (const ModelVoxel& voxel : voxels) offcut.tally.add(voxel);
  for (unsigned axis = 0; axis < 3; ++axis) {
    std::array<VoxelTally, ModelVoxel::kLongestSide> slices;
    for (const ModelVoxel& voxel : voxels) slices[voxel.at[axis]].add(voxel);
    const int first = offcut.tally.low[axis], end = offcut.tally.high[axis];
    for (int plane = first + 1; plane < end; ++plane) {
      std::array<VoxelTally, 2> sides;
      for (int at = first; at < end; ++at) sides[at < plane ? 0 : 1].add(slices[at]);
      const std::int64_t gain = offcut.tally.error() - sides[0].error() - sides[1].error();
      if (gain > offcut.gain) offcut = {voxels, offcut.tally, gain, axis, plane};
    }
  }
  return offcut;
}

class Carver {
 public:
  Carver(std::span<ModelVoxel> voxels, int length) : length_(length) {
    for (int part = 0; part < kModelParts; ++part) {
      const auto rest = std::ranges::partition(
          voxels, [part](const ModelVoxel& voxel) { return voxel.part == part; });
      if (rest.size() == voxels.size()) continue;
      offcuts_.add(offcut_of(voxels.first(voxels.size() - rest.size())));
      whole_.add(parts_[part] = offcuts_.items().back().tally);
      voxels = voxels.last(rest.size());
    }
    for (unsigned n = 0; n < 3; ++n) side_ = std::max(side_, whole_.high[n] - whole_.low[n]);
  }

  Figure carve() {
    Figure figure;
    for (const Offcut& offcut : offcuts_.items()) figure.add(slab_of(offcut, Figure::kCoarse));
    while (!offcuts_.full()) {
      Offcut& worst = *std::ranges::max_element(offcuts_.items(), {}, &Offcut::gain);
      if (worst.gain <= 1) break;  // which rounding alone can give
      const std::size_t beyond = std::ranges::partition(worst.voxels, [&](const ModelVoxel& voxel) {
                                   return voxel.at[worst.axis] < worst.plane;
                                 }).size();
      offcuts_.add(offcut_of(worst.voxels.last(beyond)));
      worst = offcut_of(worst.voxels.first(worst.voxels.size() - beyond));
    }
    for (const Offcut& offcut : offcuts_.items()) figure.add(slab_of(offcut, Figure::kFine));
    return figure;
  }

 private:
  enum Along : std::uint8_t { kX, kY, kZ };

  std::int16_t grains(unsigned axis, int half_voxels) const {
    const int origin = axis == kY ? 2 * whole_.low[kY] : body().twice_middle(axis);
    const int scaled = (half_voxels - origin) * length_;
    return static_cast<std::int16_t>((scaled + (scaled < 0 ? -side_ : side_)) / (2 * side_));
  }
  Vector<std::int16_t> point(const std::array<int, 3>& at) const {
    return {grains(kX, 2 * at[kX]), grains(kY, 2 * at[kY]), grains(kZ, 2 * at[kZ])};
  }
  const VoxelTally& body() const { return parts_[ModelVoxel::kBody]; }

  // A limb hangs from its top, and swings with the one across from it diagonally. A head or a tail
  // turns where it is nearest to the body's middle.
  Figure::Slab slab_of(const Offcut& offcut, Figure::Sets set) const {
    using enum Figure::Joint;
    Figure::Slab slab{point(offcut.tally.low), point(offcut.tally.high), offcut.tally.colour(),
                      set};
    const int number = offcut.voxels.front().part;
    const VoxelTally& part = parts_[number];
    if (number >= ModelVoxel::kFirstLeg) {
      const bool is_left = part.twice_middle(kX) < body().twice_middle(kX);
      const bool is_fore =
          number >= ModelVoxel::kFirstArm || 2 * part.high[kZ] <= body().twice_middle(kZ);
      slab.joint = is_left == is_fore ? kLeg : kOtherLeg;
      slab.pivot_y = grains(kY, 2 * part.high[kY] - 1);
      slab.pivot_z = grains(kZ, part.twice_middle(kZ));
    } else if (number != ModelVoxel::kBody) {
      const auto nearest = [&](unsigned axis) {
        return grains(
            axis, std::clamp(body().twice_middle(axis), 2 * part.low[axis], 2 * part.high[axis]));
      };
      slab.joint = number == ModelVoxel::kHead ? kNeck : kTail;
      slab.pivot_y = nearest(kY);
      slab.pivot_z = nearest(kZ);
    }
    return slab;
  }

  int length_;
  int side_ = 0;  // the model's longest, in voxels
  VoxelTally whole_;
  std::array<VoxelTally, kModelParts> parts_;
  List<Offcut, kMostFineSlabs> offcuts_;
};

}  // namespace

[[gnu::cold]] Figure carve_figure(std::span<ModelVoxel> voxels, int length) {
  return Carver(voxels, length).carve();
}

[[gnu::cold]] std::optional<Figure> carve_figure(const Design& design, const BlockTable& types) {
  constexpr int kSide = Design::kSide, kHeadLength = 2;
  List<ModelVoxel, kSide * kSide * kSide> voxels;
  std::array<int, kSide> in_layer{};
  VoxelTally whole;
  for (unsigned n = 0; n < design.cells.size(); ++n) {
    if (design.cells[n] == kAir) continue;
    const auto along = [n](unsigned step) { return static_cast<std::uint8_t>(n / step % kSide); };
    voxels.add({{along(1), along(kSide * kSide), along(kSide)}, 0, types[design.cells[n]].side});
    whole.add(voxels.items().back());
    ++in_layer[along(kSide * kSide)];
  }
  if (voxels.empty()) return std::nullopt;

  const auto& [count, channels, low, high] = whole;
  int hip = low[1] + 1;
  while (hip < high[1] && in_layer[hip] <= in_layer[hip - 1]) ++hip;
  if (hip == high[1]) hip = low[1];
  const int length = high[2] - low[2];
  const int neck = low[2] + (length > 2 * kHeadLength ? kHeadLength : 0);
  for (ModelVoxel& voxel : voxels.items()) {
    const auto [x, y, z] = voxel.at;
    const int corner = (2 * x < whole.twice_middle(0) ? 0 : 1) +
                       (length > kHeadLength && 2 * z >= whole.twice_middle(2) ? 2 : 0);
    voxel.part = y < hip ? ModelVoxel::kFirstLeg + corner : z < neck ? ModelVoxel::kHead : 0;
  }
  if (std::ranges::count(voxels.items(), ModelVoxel::kBody, &ModelVoxel::part) == 0) {
    voxels.items().back().part = ModelVoxel::kBody;
  }
  const int side = std::max({high[0] - low[0], high[1] - low[1], length});
  return carve_figure(voxels.items(), std::max(side * 2 * Figure::kGrainsPerBlock / kSide,
                                               ModelVoxel::kLongestSide));
}

}  // namespace engine
