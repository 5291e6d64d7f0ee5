#include "tools/fpga/placer/springs.hpp"

#include <numeric>

namespace placer {
namespace {

double dot(std::span<const double> one, std::span<const double> other) {
  return std::inner_product(one.begin(), one.end(), other.begin(), 0.0);
}

}  // namespace

void Springs::join(int one, int other, double stiffness) {
  links_.push_back({one, other, stiffness});
  stiffness_[one] += stiffness;
  stiffness_[other] += stiffness;
}

void Springs::tie(int point, double place, double stiffness) {
  stiffness_[point] += stiffness;
  pull_[point] += stiffness * place;
}

std::vector<double> Springs::forces_for(std::span<const double> places) const {
  std::vector<double> forces(places.size());
  for (std::size_t i = 0; i < places.size(); ++i) forces[i] = stiffness_[i] * places[i];
  for (const auto& [one, other, stiffness] : links_) {
    forces[one] -= stiffness * places[other];
    forces[other] -= stiffness * places[one];
  }
  return forces;
}

// By conjugate gradients, each point's step being scaled by its stiffness.
void Springs::relax(std::span<double> places) const {
  constexpr int kSteps = 60;
  std::vector<double> unbalanced = forces_for(places);
  std::vector<double> scaled(places.size()), direction(places.size());
  for (std::size_t i = 0; i < places.size(); ++i) unbalanced[i] = pull_[i] - unbalanced[i];
  double last_size = 1;
  for (int step = 0; step < kSteps; ++step) {
    for (std::size_t i = 0; i < places.size(); ++i) scaled[i] = unbalanced[i] / stiffness_[i];
    const double size = dot(unbalanced, scaled);
    if (size < 1e-9) return;
    for (std::size_t i = 0; i < places.size(); ++i)
      direction[i] = scaled[i] + size / last_size * direction[i];
    const std::vector<double> forces = forces_for(direction);
    const double length = size / dot(direction, forces);
    for (std::size_t i = 0; i < places.size(); ++i) {
      places[i] += length * direction[i];
      unbalanced[i] -= length * forces[i];
    }
    last_size = size;
  }
}

}  // namespace placer
