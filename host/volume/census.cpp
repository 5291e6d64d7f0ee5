#include "host/volume/census.hpp"

#include <array>
#include <bit>
#include <cmath>
#include <numbers>

#include "engine/world/extent.hpp"
#include "gen/regs.hpp"

namespace volume {
namespace {

constexpr int kFromTheFront = -30, kFromBehind = 150;  // yaws
// In empty space the fog begins here, on the boards without far rings.
constexpr double kFarthestClear = engine::kGreatestNearView * 7.0 / 8;

// From these angles, in degrees, and as near as has the whole box in the picture.
engine::Camera frame(const Box& box, int yaw_degrees, int pitch_degrees) {
  constexpr double kMargin = 1.08, kRadians = std::numbers::pi / 180;
  constexpr double kAspect = double{regs::kScreenWidth} / regs::kScreenHeight;
  const double yaw = yaw_degrees * kRadians, pitch = pitch_degrees * kRadians;
  const Real3 ahead{std::sin(yaw) * std::cos(pitch), std::sin(pitch),
                    -std::cos(yaw) * std::cos(pitch)};
  const Real3 right{std::cos(yaw), 0, std::sin(yaw)}, up = cross(right, ahead);

  // Each side of the picture is a plane through the eye, which is pushed out until it clears the
  // box. The view is 90 degrees wide.
  const Real3 half = cast<double>(box.size()) * 0.5;
  const auto clearance = [&](const Real3& outwards) {
    const Real3 normal = outwards - ahead;
    return dot({std::abs(normal.x), std::abs(normal.y), std::abs(normal.z)}, half);
  };
  const double back =
      std::max({clearance(right * kMargin), clearance(right * -kMargin),
                clearance(up * (kMargin * kAspect)), clearance(up * (-kMargin * kAspect)), 2.0});
  const Real3 eye = cast<double>(box.low) + half - ahead * back;
  const auto angle = [](std::int64_t degrees) {
    return static_cast<engine::Angle>(degrees * engine::kQuarterTurn / 90);
  };
  engine::Camera camera{cast<std::int64_t>(eye * double{engine::kOneBlock}), angle(yaw_degrees),
                        angle(pitch_degrees)};
  camera.confine();
  return camera;
}

// How many of the box's chunks the finest ring holds, when it leans towards them.
std::int64_t chunks_in_full_detail(const Box& box, const engine::Camera& camera) {
  using engine::Extent;
  const Int3 first = engine::ChunkAddress::holding(box.low, 0).at;
  const Int3 last = engine::ChunkAddress::holding(box.high - Int3{1, 1, 1}, 0).at;
  const Extent ring = Extent::round(camera.block(), engine::kGreatestView, engine::kWorldReach, 0)
                          .leaning_to(first, last);
  const auto shared = [](std::int64_t from, std::int64_t to, std::int64_t middle, int reach) {
    return std::max<std::int64_t>(std::min(to, middle + reach) - std::max(from, middle - reach) + 1,
                                  0);
  };
  return shared(first.x, last.x, ring.centre.x, Extent::kReach) *
         shared(first.y, last.y, ring.centre.y, Extent::kVerticalReach) *
         shared(first.z, last.z, ring.centre.z, Extent::kReach);
}

// A ring is flat and square, so a lower eye, or one towards its corner, may have more in it.
engine::Camera best_frame(const Box& box, int yaw) {
  engine::Camera best;
  std::int64_t most = -1;
  for (const int pitch : {-30, -24, -18, -12, -6}) {
    for (const int turn : {0, -15}) {
      const engine::Camera camera = frame(box, yaw + turn, pitch);
      if (const std::int64_t chunks = chunks_in_full_detail(box, camera); chunks > most) {
        best = camera;
        most = chunks;
      }
    }
  }
  return best;
}

bool is_clear_of_fog(const Box& box, const engine::Camera& camera) {
  const Real3 half = cast<double>(box.size()) * 0.5;
  const Real3 middle = cast<double>(box.low) + half - cast<double>(camera.block());
  return std::hypot(std::abs(middle.x) + half.x, std::abs(middle.y) + half.y,
                    std::abs(middle.z) + half.z) <= kFarthestClear;
}

}  // namespace

void Census::add(const Volume& part) {
  for (const auto& [key, region] : part.regions()) {
    if (key.w == 0) add(key, region);
  }
}

void Census::add(const Key& key, const Region& region) {
  std::array<std::uint16_t, kCells> solid{};
  const auto cubes = region.layer<Block>(kMaterial);
  const auto customs = region.layer<CustomCell>(kCustom);
  for (int i = 0; i < kCells && !cubes.empty(); ++i) solid[i] = cubes[i] != kAir;
  for (std::size_t i = 0; i < customs.size(); ++i) {
    solid[i] |= customs[i].present;
    custom_blocks_ += customs[i].present;
  }

  // How many lie in each slice across each axis.
  std::array<std::uint16_t, kSide> at_x{}, at_y{}, at_z{};
  for (int row = 0; row < kCells / kSide; ++row) {
    std::uint16_t count = 0;
    for (int x = 0; x < kSide; ++x) {
      at_x[x] += solid[row * kSide + x];
      count += solid[row * kSide + x];
    }
    at_y[row / kSide] += count;
    at_z[row % kSide] += count;
  }

  Box box;
  for (const auto& [slices, axis, sum] :
       {std::tuple{&at_x, &Int3::x, &sum_.x}, std::tuple{&at_y, &Int3::y, &sum_.y},
        std::tuple{&at_z, &Int3::z, &sum_.z}}) {
    const int corner = key.at().*axis * kSide;
    unsigned used = 0;
    for (int i = 0; i < kSide; ++i) {
      *sum += std::int64_t{(*slices)[i]} * (corner + i);
      used |= (*slices)[i] != 0 ? 1U << i : 0;
    }
    if (used == 0) return;
    box.low.*axis = corner + std::countr_zero(used);
    box.high.*axis = corner + 32 - std::countl_zero(used);
  }
  for (const std::uint16_t count : at_x) solid_voxels_ += count;
  bounds_ = bounds_ | box;
  Box& column = columns_[{key.x >> kPartBits, key.z >> kPartBits}];
  column = column | box;
}

Real3 Census::centroid() const {
  if (solid_voxels_ == 0) return {};
  const Real3 sum = cast<double>(sum_ - cast<__int128>(bounds_.low) * __int128{solid_voxels_});
  const auto count = static_cast<double>(solid_voxels_);
  return {sum.x / count, sum.y / count, sum.z / count};
}

engine::storage::Place Census::camera(std::optional<Int3> focus) const {
  // A room that is heavy towards +z has its wall there, and is open on the other side.
  constexpr double kLopsided = 0.56;
  const bool faces_away = centroid().z + 0.5 > kLopsided * static_cast<double>(bounds_.size().z);
  const engine::Camera whole = best_frame(bounds_, faces_away ? kFromBehind : kFromTheFront);
  if (is_clear_of_fog(bounds_, whole)) return {whole};

  const Real3 wanted = focus ? cast<double>(*focus) : cast<double>(bounds_.low) + centroid();
  const auto distance = [&](const auto& column) {
    const Box& box = column.second;
    const Real3 offset = cast<double>(box.low) + cast<double>(box.size()) * 0.5 - wanted;
    return std::hypot(offset.x, offset.z);
  };
  // Of a landscape only the surface shows, so the depths below it need not be in view.
  constexpr int kDeepestShown = 64;
  Box nearest = std::ranges::min_element(columns_, {}, distance)->second;
  nearest.low.y = std::max(nearest.low.y, nearest.high.y - kDeepestShown);
  return {best_frame(nearest, kFromTheFront)};
}

}  // namespace volume
