#include "tools/path_tracer/path_tracer.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>

#include "host/volume/pipeline.hpp"

namespace path_tracer {
namespace {

constexpr int kBrick = 8;
constexpr double kNudge = 1e-6;
constexpr double kHalfWidth = 400, kHalfHeight = 240;  // the width takes in 90 degrees
// As docs/design/bounce.md gives it, for a white lamp.
constexpr double kRadiance = 24;

double chance(std::mt19937& random) { return std::uniform_real_distribution()(random); }

Vector normalised(Vector vector) {
  const double length = std::hypot(vector[0], vector[1], vector[2]);
  for (double& part : vector) part /= length;
  return vector;
}

Vector by_the_cosine(int axis, int sign, std::mt19937& random) {
  const double squared = chance(random), turn = 2 * std::numbers::pi * chance(random);
  Vector direction;
  direction[axis] = sign * std::sqrt(1 - squared);
  direction[(axis + 1) % 3] = std::sqrt(squared) * std::cos(turn);
  direction[(axis + 2) % 3] = std::sqrt(squared) * std::sin(turn);
  return direction;
}

}  // namespace

Scene::Scene(const std::string& path) {
  volume::Job job;
  const volume::Volume model = volume::load(job, path);
  const volume::Box box = model.bounds();
  const auto [width, height, depth] = volume::cast<int>(box.size());
  corner_ = {1.0 * box.low.x, 1.0 * box.low.y, 1.0 * box.low.z};
  size_ = {width, height, depth};
  cells_.resize(std::size_t{1} * width * height * depth);
  is_near_a_cube_.resize(cells_.size());

  std::map<engine::Block, std::uint16_t> places;
  model.for_each_solid([&](volume::Int3 at, const volume::Cell& content) {
    const auto [place, is_new] = places.emplace(content.cube, surfaces_.size());
    if (is_new) {
      const engine::BlockType type = job.legend.type_of(content.cube);
      Surface& surface = surfaces_.emplace_back();
      Vector& colour = surface.reflectance;
      for (int n = 0; n < 3; ++n)
        colour[n] = std::pow((type.side >> (16 - 8 * n) & 255) / 256.0, 2);
      const double luminance = (colour[0] + 2 * colour[1] + colour[2]) / 4;
      for (int n = 0; n < 3; ++n)
        surface.radiance[n] = kRadiance * luminance * luminance * colour[n];
      surface.glows = type.emissive;
    }
    const Cell cell{at.x - box.low.x, at.y - box.low.y, at.z - box.low.z};
    cells_[index_of(cell)] = place->second;
    is_near_a_cube_[index_of({cell[0] & -kBrick, cell[1] & -kBrick, cell[2] & -kBrick})] = true;
  });
  find_lamps();
}

bool Scene::holds(const Cell& cell) const {
  return cell[0] >= 0 && cell[1] >= 0 && cell[2] >= 0 && cell[0] < size_[0] && cell[1] < size_[1] &&
         cell[2] < size_[2];
}

std::size_t Scene::index_of(const Cell& cell) const {
  return (std::size_t{1} * cell[1] * size_[2] + cell[2]) * size_[0] + cell[0];
}

void Scene::find_lamps() {
  for (int n = 0; n < std::ssize(cells_); ++n) {
    const Surface& surface = surfaces_[cells_[n]];
    const Cell cell{n % size_[0], n / size_[0] / size_[2], n / size_[0] % size_[2]};
    for (int side = 0; side < 6 && surface.glows; ++side) {
      Face face{
          {cell[0] + 0.5, cell[1] + 0.5, cell[2] + 0.5}, side / 2, side % 2 * 2 - 1, &surface};
      Cell front = cell;
      front[face.axis] += face.sign;
      face.middle[face.axis] += 0.5 * face.sign;
      if (!holds(front) || cells_[index_of(front)] == 0) lamps_.push_back(face);
    }
  }
}

Scene::Hit Scene::cast(Vector from, const Vector& direction) const {
  for (Hit hit;;) {
    Cell cell;
    for (int n = 0; n < 3; ++n) {
      cell[n] = static_cast<int>(std::floor(from[n]));
      if (direction[n] < 0 ? cell[n] < 0 : cell[n] >= size_[n]) return {};
    }
    if (holds(cell) && cells_[index_of(cell)] != 0) {
      hit.point = from;
      hit.point[hit.axis] += 2 * kNudge * hit.sign;
      hit.surface = &surfaces_[cells_[index_of(cell)]];
      return hit;
    }
    const Cell brick{cell[0] & -kBrick, cell[1] & -kBrick, cell[2] & -kBrick};
    const int side = holds(brick) && is_near_a_cube_[index_of(brick)] ? 1 : kBrick;
    double step = HUGE_VAL;
    for (int n = 0; n < 3; ++n) {
      const double wall = (cell[n] & -side) + (direction[n] < 0 ? -kNudge : side + kNudge);
      if (const double to_wall = std::abs((wall - from[n]) / direction[n]); to_wall < step) {
        step = to_wall;
        hit.axis = n;
      }
    }
    hit.sign = direction[hit.axis] < 0 ? 1 : -1;
    hit.distance += step;
    for (int n = 0; n < 3; ++n) from[n] += step * direction[n];
  }
}

// From one point of one lamp, which stands for them all.
Vector Scene::lamplight_at(const Hit& hit, std::mt19937& random) const {
  if (lamps_.empty()) return {};
  const Face& lamp = lamps_[random() % lamps_.size()];
  Vector offset;
  for (int n = 0; n < 3; ++n) {
    offset[n] = lamp.middle[n] + (n == lamp.axis ? 0 : chance(random) - 0.5) - hit.point[n];
  }
  const double distance = std::hypot(offset[0], offset[1], offset[2]);
  const Vector direction = normalised(offset);
  const double here = direction[hit.axis] * hit.sign, there = -direction[lamp.axis] * lamp.sign;
  if (here <= 0 || there <= 0 || cast(hit.point, direction).distance < distance - 0.01) return {};
  // No lamp fills more than the whole view. Without that limit, a point near one makes a speck.
  const double share =
      here * there * static_cast<double>(lamps_.size()) / (std::numbers::pi * distance * distance);
  Vector light = lamp.surface->radiance;
  for (double& part : light) part *= std::min(share, 1.0);
  return light;
}

// A path goes on by the chance that its light would.
Vector Scene::follow(const Vector& eye, Vector direction, std::mt19937& random) const {
  Hit hit = cast(eye, direction);
  if (hit.surface != nullptr && hit.surface->glows) return hit.surface->reflectance;
  Vector light{}, share{1, 1, 1};
  while (hit.surface != nullptr && !hit.surface->glows) {
    const Vector direct = lamplight_at(hit, random);
    for (int n = 0; n < 3; ++n) light[n] += (share[n] *= hit.surface->reflectance[n]) * direct[n];
    const double survival = std::min(2 * std::ranges::max(share), 0.9);
    if (chance(random) > survival) break;
    for (double& part : share) part /= survival;
    direction = by_the_cosine(hit.axis, hit.sign, random);
    hit = cast(hit.point, direction);
  }
  return light;
}

Vector Scene::colour_of(const Vector& eye, int left, int top, int side, int paths) const {
  std::mt19937 random(left + 1024 * top);
  const Vector from{eye[0] - corner_[0], eye[1] - corner_[1], eye[2] - corner_[2]};
  Vector colour{};
  for (int path = 0; path < paths; ++path) {
    const double x = left + side * chance(random), y = top + side * chance(random);
    const Vector light =
        follow(from, normalised({x - kHalfWidth, kHalfHeight - y, -kHalfWidth}), random);
    for (int n = 0; n < 3; ++n) colour[n] += light[n] / paths;
  }
  for (double& part : colour) part = std::min(256 * std::sqrt(part), 255.0);
  return colour;
}

}  // namespace path_tracer
