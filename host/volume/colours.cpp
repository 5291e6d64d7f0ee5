// The quantiser keeps cutting the group of colours with the greatest error in two, each time by a
// few rounds of two-means clustering.
#include "host/volume/colours.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace volume {
namespace {

double squared_distance(const Real3& a, const Real3& b) { return dot(a - b, a - b); }

struct Point {
  Real3 lab;
  double weight;
  int kind;
  std::uint32_t swatch;
};

struct Group {
  std::span<Point> points;
  Real3 mean;
  double error = 0;
  bool mixed = false;  // in kind

  explicit Group(std::span<Point> members) : points(members) {
    double weight = 0;
    for (const Point& point : points) {
      mean = mean + point.lab * point.weight;
      weight += point.weight;
      mixed = mixed || point.kind != points[0].kind;
    }
    mean = mean * (1 / weight);
    for (const Point& point : points) error += point.weight * squared_distance(point.lab, mean);
  }

  bool operator<(const Group& other) const {
    return mixed != other.mixed ? other.mixed : error < other.error;
  }
  const Point& farthest_from(const Real3& lab) const {
    return *std::max_element(points.begin(), points.end(), [&](const Point& a, const Point& b) {
      return squared_distance(a.lab, lab) < squared_distance(b.lab, lab);
    });
  }
};

// Moves one side to the front, and returns its size: 0 if the group is all alike.
std::size_t cut(const Group& group) {
  constexpr int kRounds = 4;
  const std::span<Point> points = group.points;
  const auto gather = [&](auto is_first) -> std::size_t {
    return std::partition(points.begin(), points.end(), is_first) - points.begin();
  };
  if (group.mixed)
    return gather([kind = points[0].kind](const Point& p) { return p.kind == kind; });

  Real3 first = group.farthest_from(group.mean).lab, second = group.farthest_from(first).lab;
  std::size_t count = 0;
  for (int round = 0; round < kRounds; ++round) {
    count = gather([&](const Point& point) {
      return squared_distance(point.lab, first) < squared_distance(point.lab, second);
    });
    if (count == 0 || count == points.size()) return 0;
    first = Group(points.first(count)).mean;
    second = Group(points.subspan(count)).mean;
  }
  return count;
}

// A colour that is really there, so that a large flat area keeps exactly its own.
const Point& spokesman(const Group& group) {
  return *std::min_element(
      group.points.begin(), group.points.end(), [&](const Point& a, const Point& b) {
        return squared_distance(a.lab, group.mean) < squared_distance(b.lab, group.mean);
      });
}

}  // namespace

double to_linear(double srgb) {
  return srgb <= 0.04045 ? srgb / 12.92 : std::pow((srgb + 0.055) / 1.055, 2.4);
}

double to_srgb(double linear) {
  return linear <= 0.0031308 ? linear * 12.92 : 1.055 * std::pow(linear, 1 / 2.4) - 0.055;
}

Real3 to_oklab(std::uint32_t rgb) {
  const Real3 light{to_linear((rgb >> 16 & 255) / 255.0), to_linear((rgb >> 8 & 255) / 255.0),
                    to_linear((rgb & 255) / 255.0)};
  const Real3 cones{std::cbrt(dot(light, {0.4122214708, 0.5363325363, 0.0514459929})),
                    std::cbrt(dot(light, {0.2119034982, 0.6806995451, 0.1073969566})),
                    std::cbrt(dot(light, {0.0883024619, 0.2817188376, 0.6299787005}))};
  return {dot(cones, {0.2104542553, 0.7936177850, -0.0040720468}),
          dot(cones, {1.9779984951, -2.4285922050, 0.4505937099}),
          dot(cones, {0.0259040371, 0.7827717662, -0.8086757660})};
}

double colour_distance(std::uint32_t a, std::uint32_t b) {
  return squared_distance(to_oklab(a), to_oklab(b));
}

Quantised quantise(std::span<const Swatch> swatches, std::size_t most) {
  Quantised result;
  result.places.resize(swatches.size());
  if (swatches.size() <= most) {
    result.palette.assign(swatches.begin(), swatches.end());
    std::iota(result.places.begin(), result.places.end(), 0);
    return result;
  }

  std::vector<Point> points;
  points.reserve(swatches.size());
  for (const auto& [rgb, kind, weight] : swatches) {
    points.push_back({to_oklab(rgb), weight, kind, static_cast<std::uint32_t>(points.size())});
  }
  std::vector<Group> groups{Group(points)};
  while (groups.size() < most) {
    Group& worst = *std::max_element(groups.begin(), groups.end());
    if (!worst.mixed && worst.error == 0) break;
    const std::span<Point> members = worst.points;
    if (const std::size_t count = cut(worst); count == 0) {
      worst.error = 0;
    } else {
      worst = Group(members.first(count));
      groups.emplace_back(members.subspan(count));
    }
  }
  for (const Group& group : groups) {
    for (const Point& point : group.points) result.places[point.swatch] = result.palette.size();
    result.palette.push_back(swatches[spokesman(group).swatch]);
  }
  return result;
}

}  // namespace volume
