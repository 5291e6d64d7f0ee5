#include "host/volume/formats/scene/solid.hpp"

#include <algorithm>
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

// Of a ball of that radius, from a point so far from its middle.
Solid::Surface round_surface(const Real3& offset, double radius) {
  const double length = std::sqrt(dot(offset, offset));
  return {length - radius, length > 0 ? offset * (1 / length) : Real3{}};
}

// Of the space between two planes, which are `half` either side of the offset's origin.
Solid::Surface flat_surface(const Real3& offset, const Real3& normal, double half) {
  const double along = dot(offset, normal);
  return {std::abs(along) - half, along < 0 ? Real3{} - normal : normal};
}

Solid::Surface outermost(std::initializer_list<Solid::Surface> surfaces) {
  return std::ranges::max(surfaces, {}, &Solid::Surface::distance);
}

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

Solid::Surface Solid::surface_near(const Real3& point) const {
  const Real3 axis = to - from, offset = point - from - axis * 0.5, half = absolute(axis) * 0.5;
  if (shape == kBox) {
    return outermost({flat_surface(offset, {cos_yaw, 0, sin_yaw}, half.x),
                      flat_surface(offset, {0, 1, 0}, half.y),
                      flat_surface(offset, {-sin_yaw, 0, cos_yaw}, half.z)});
  }
  if (shape == kSphere) return round_surface(offset, radius);
  if (shape == kCylinder) {
    const auto [length, along] = round_surface(axis, 0);
    return outermost({round_surface(offset - along * dot(offset, along), radius),
                      flat_surface(offset, along, length / 2)});
  }
  Surface nearest = parts.front().surface_near(point);
  for (const Solid& part : std::span(parts).subspan(1)) {
    Surface other = part.surface_near(point);
    if (shape == kDifference) other = {-other.distance, Real3{} - other.normal};
    if (shape == kUnion ? other.distance < nearest.distance : other.distance > nearest.distance)
      nearest = other;
  }
  return nearest;
}

}  // namespace volume
