#include "engine/systems/falling/piece.hpp"

#include <algorithm>

namespace engine {
namespace {

constexpr std::int64_t kRadian = 683'565'276;  // as an Angle
// Toppling never stalls: it is at least 0.6 radians a second.
constexpr Angle kLeastTurn = kRadian / 100;
constexpr int kFarthestPart = 2 * Piece::kMostParts;

constexpr int dot(const Int3& a, const Int3& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

// A part's centre, in half blocks.
Int3 halves_to(const Piece::Part& part) { return part.cell() * 2 + Int3{1, 1, 1}; }

// The same point when the piece has toppled a quarter turn that way.
Int3 toppled(const Int3& point, const Int3& way) {
  const int along = dot(point, way);
  return point + way * (point.y - along) - kUp * (point.y + along);
}

// About the edge, in quarters of a block's mass times a block squared. A tree's crown slows it.
int inertia_of(const Piece& piece) {
  int inertia = 0;
  for (const Piece::Part& part : piece.parts.items()) {
    const Int3 centre = halves_to(part);
    const int along = dot(centre, kFaces[piece.towards]);
    inertia += along * along + centre.y * centre.y + 1;
  }
  return std::max(piece.is_tree ? 2 * inertia : inertia, 1);
}

// Within an eighth, in half blocks.
int arm_of(const Piece& piece, const Piece::Part& part) {
  const Int3 centre = halves_to(part);
  const int along = std::abs(dot(centre, kFaces[piece.towards])), up = std::abs(centre.y);
  return std::max(along, up) + std::min(along, up) / 2;
}

}  // namespace

void Piece::Part::move_to(const Int3& cell) {
  const auto [x, y, z] = clamped(cell, kFarthestPart);
  at = {static_cast<std::int16_t>(x), static_cast<std::int16_t>(y), static_cast<std::int16_t>(z)};
}

Piece::Pose::Pose(const Piece& piece, Angle angle)
    : way_(kFaces[piece.towards]),
      sine_(angle == 0 ? 0 : sine(angle) / (Box::kOne / kTexel)),
      cosine_(angle == 0 ? kTexel : cosine(angle) / (Box::kOne / kTexel)) {}

Int3 Piece::Pose::turned(const Int3& point) const {
  const int along = dot(point, way_);
  const Int3 across = point - way_ * along - kUp * point.y;
  return across * kTexel + way_ * (along * cosine_ + point.y * sine_) +
         kUp * (point.y * cosine_ - along * sine_);
}

Int3 Piece::Pose::centre_of(const Part& part) const {
  return turned(halves_to(part) * (Design::kSide / 2));
}

void Piece::move_origin(const Int3& cell) {
  origin = origin + cell;
  for (Part& part : parts.items()) part.move_to(part.cell() - cell);
  for (Slab& slab : slabs.items()) {
    slab.low = slab.low - cell * Design::kSide;
    slab.high = slab.high - cell * Design::kSide;
  }
}

Int3 Piece::moment() const {
  Int3 sum;
  for (const Part& part : parts.items()) sum = sum + halves_to(part);
  return sum;
}

void Piece::begin_toppling(unsigned face) {
  stage = Stage::kToppling;
  towards = static_cast<std::uint8_t>(face);
  ++topples;
  const std::int64_t momentum = 2 * std::int64_t{speed} * dot(moment(), kFaces[face]);
  speed = static_cast<int>(std::clamp<std::int64_t>(
      momentum * (kRadian / kUnit) / inertia_of(*this), 0, kQuarterTurn / 8));
}

// No part may pass a cell in a tick.
Angle Piece::next_turn() const {
  const Int3 sum = moment();
  const std::int64_t lever = (std::int64_t{dot(sum, kFaces[towards])} * cosine(angle) +
                              std::int64_t{sum.y} * sine(angle)) >>
                             22;
  const std::int64_t gain = lever * (2 * kGravity * kRadian / kUnit >> 8) / inertia_of(*this);
  int longest = 8;
  for (const Part& part : parts.items()) longest = std::max(longest, arm_of(*this, part));
  const int fastest = static_cast<int>(2 * kRadian) / longest;
  return static_cast<Angle>(
      std::min<std::int64_t>(std::max<std::int64_t>(speed + gain, kLeastTurn), fastest));
}

int Piece::speed_of(const Part& part) const {
  if (stage != Stage::kToppling) return speed;
  return speed / static_cast<int>(2 * kRadian / kUnit) * arm_of(*this, part);
}

void Piece::lie_down() {
  const Int3 way = kFaces[towards];
  for (Part& part : parts.items()) part.move_to(toppled(halves_to(part), way) >> 1);
  for (Slab& slab : slabs.items()) {
    const Int3 a = toppled(slab.low, way), b = toppled(slab.high, way);
    slab.low = {std::min(a.x, b.x), std::min(a.y, b.y), std::min(a.z, b.z)};
    slab.high = a + b - slab.low;
  }
  const int arm = dot(moment(), way) / std::max<int>(parts.size(), 1);
  speed = std::clamp(speed / static_cast<int>(2 * kRadian / kUnit) * arm, 0, kFastestDrop);
  angle = 0;
  stage = Stage::kDropping;
}

std::size_t Piece::boxes(std::span<Box> room) const {
  constexpr int kLargestHalf = 16 * kUnit;
  const Pose pose(*this, angle);
  const auto axis = [&pose](const Int3& unit) { return pose.turned(unit) * (Box::kOne / kTexel); };
  const std::array axes{axis({1, 0, 0}), axis(kUp), axis({0, 0, 1})};
  const bool withers = stage == Stage::kWithering;
  std::size_t count = 0;
  for (const Slab& slab : slabs.items()) {
    if (count == room.size() || (withers && !slab.is_leafy)) continue;
    const Position centre{origin, pose.turned(slab.low + slab.high) / 2 + kUp * height};
    room[count++] = {.centre = centre.in_world(),
                     .half_size = clamped((slab.high - slab.low) * (kTexel / 2), kLargestHalf),
                     .axes = axes,
                     .top = slab.top,
                     .side = slab.side,
                     .texture = slab.texture,
                     .faded = static_cast<std::uint8_t>(
                         withers ? std::clamp(age * 32 / kTicksToWither - 16, 0, 15) : 0),
                     .glows = slab.glows};
  }
  return count;
}

void Piece::add_to(Digest& digest) const {
  digest.add_cell(origin);
  digest.add(stage, height, speed, angle, towards, topples, age, is_tree);
  for (const Part& part : parts.items()) {
    digest.add(part.contents);
    digest.add(part.cell());
  }
}

bool Piece::valid() const {
  const auto is_near = [](const Part& part) { return is_within(part.cell(), kFarthestPart); };
  const int fastest = stage >= Stage::kToppling ? kQuarterTurn / 4 : kFastestDrop;
  return stage <= Stage::kWithering && is_within(origin, kWorldReach + 4 * kFarthestPart) &&
         height >= 0 && height < kUnit && speed >= 0 && speed <= fastest && angle >= 0 &&
         angle < kQuarterTurn && towards >= kFirstSide && towards < kFaces.size() &&
         (stage != Stage::kWithering || parts.empty()) &&
         std::ranges::all_of(parts.items(), is_near);
}

}  // namespace engine
