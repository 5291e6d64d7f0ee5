#include "host/volume/formats/scene/solid.hpp"

#include <cmath>

namespace volume {
namespace {

Box cells_round(const Real3& middle, const Real3& reach) {
  const auto first_from = [](const Real3& point) {
    const auto cell = [](double at) {
      return static_cast<int>(std::clamp<double>(at, kEverywhere.low.x, kEverywhere.high.x));
    };
    return Int3{cell(std::floor(point.x)), cell(std::floor(point.y)), cell(std::floor(point.z))};
  };
  constexpr double kNearlyOne = 0.999;
  return {first_from(middle - reach),
          first_from(middle + reach + Real3{kNearlyOne, kNearlyOne, kNearlyOne})};
}

Real3 absolute(const Real3& a) { return greatest(a, Real3{} - a); }

}  // namespace

Box Solid::bounds() const {
  const Real3 middle = (from + to) * 0.5, half = absolute(to - from) * 0.5;
  if (shape == kBox) {
    const double along = std::abs(cos_yaw), across = std::abs(sin_yaw);
    return cells_round(
        middle, {along * half.x + across * half.z, half.y, across * half.x + along * half.z});
  }
  if (parts.empty()) return cells_round(middle, half + Real3{radius, radius, radius});
  Box box = parts.front().bounds();
  for (const Solid& part : std::span(parts).subspan(1)) {
    if (shape != kDifference) box = shape == kUnion ? box | part.bounds() : box & part.bounds();
  }
  return box;
}

double Solid::count() const {
  double total = 1;
  for (const Solid& part : parts) total += part.count();
  return total;
}

const Cell* Solid::at(const Real3& point) const {
  const Real3 offset = point - from, axis = to - from;
  switch (shape) {
    case kBox: {
      const auto [x, y, z] = offset - axis * 0.5;
      const Real3 unturned{x * cos_yaw + z * sin_yaw, y, z * cos_yaw - x * sin_yaw};
      const Real3 half = absolute(axis) * 0.5;
      return greatest(absolute(unturned), half) == half ? &cell : nullptr;
    }
    case kSphere: return dot(offset, offset) <= radius * radius ? &cell : nullptr;
    case kCylinder: {
      const double along = dot(offset, axis) / dot(axis, axis);
      const Real3 across = offset - axis * along;
      return along >= 0 && along <= 1 && dot(across, across) <= radius * radius ? &cell : nullptr;
    }
    case kUnion:
      for (auto part = parts.rbegin(); part != parts.rend(); ++part) {
        if (const Cell* inside = part->at(point)) return inside;
      }
      return nullptr;
    case kDifference:
    case kIntersection: break;
  }
  const Cell* const inside = parts.front().at(point);
  for (std::size_t i = 1; i < parts.size() && inside != nullptr; ++i) {
    if ((parts[i].at(point) != nullptr) != (shape == kIntersection)) return nullptr;
  }
  return inside;
}

}  // namespace volume
