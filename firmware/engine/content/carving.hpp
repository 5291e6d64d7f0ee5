// Makes a figure from a voxel model, by cutting its parts into boxes of nearly one colour each.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "engine/content/block_table.hpp"
#include "engine/content/figure.hpp"

namespace engine {

// Of a model that faces -z.
struct ModelVoxel {
  static constexpr int kLongestSide = 64;
  // Each leg and each arm has a number of its own, counted from one of the last two.
  static constexpr int kMostLegs = 6, kMostArms = 2;
  enum Part : std::uint8_t { kBody, kHead, kTail, kFirstLeg, kFirstArm = kFirstLeg + kMostLegs };

  std::array<std::uint8_t, 3> at{};  // x, y and z
  std::uint8_t part = kBody;
  std::uint32_t colour = 0;  // 0xRRGGBB
};

// Some of the voxels must be the body's, and no two in one place. It shuffles them. The model's
// longest side becomes `length` grains, from ModelVoxel::kLongestSide to under Figure::kReach.
Figure carve_figure(std::span<ModelVoxel> voxels, int length);

// A design, twice as large as its block. What is under its first overhang becomes the legs, and the
// -z end of a long one the head. None if it is empty.
std::optional<Figure> carve_figure(const Design& design, const BlockTable& types);

}  // namespace engine
