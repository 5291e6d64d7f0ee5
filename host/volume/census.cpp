#include "host/volume/census.hpp"

#include <array>
#include <bit>
#include <cmath>
#include <numbers>

#include "gen/regs.hpp"

namespace volume {
namespace {

// Farther than this, a model would be lost in the fog.
constexpr int kWidestFramed = 480;

constexpr int kFromTheFront = -30, kFromBehind = 150;  // yaws

template <int kYaw>
engine::storage::Place frame(const Box& box) {
  constexpr int kPitch = -30;
  constexpr engine::Angle kYawAngle = engine::degrees(kYaw);
  constexpr double kMargin = 1.08, kRadians = std::numbers::pi / 180;
  constexpr double kAspect = double{regs::kScreenWidth} / regs::kScreenHeight;
  const double yaw = kYaw * kRadians, pitch = kPitch * kRadians;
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
  engine::Camera camera{cast<std::int64_t>(eye * double{engine::kOneBlock}), kYawAngle,
                        engine::degrees(kPitch)};
  camera.confine();
  return {camera};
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
    box.high.*axis = corner + static_cast<int>(std::bit_width(used));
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
  const Long3 size = bounds_.size();
  if (std::max({size.x, size.y, size.z}) <= kWidestFramed) {
    // A room that is heavy towards +z has its wall there, and is open on the other side.
    constexpr double kLopsided = 0.56;
    const bool faces_away = centroid().z + 0.5 > kLopsided * static_cast<double>(size.z);
    return faces_away ? frame<kFromBehind>(bounds_) : frame<kFromTheFront>(bounds_);
  }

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
  return frame<kFromTheFront>(nearest);
}

}  // namespace volume
