// Points on a line, held by springs to each other and to fixed places.
#pragma once

#include <span>
#include <vector>

namespace placer {

class Springs {
 public:
  explicit Springs(std::size_t points) : stiffness_(points), pull_(points) {}

  void join(int one, int other, double stiffness);
  void tie(int point, double place, double stiffness);
  // Moves them most of the way to where the forces balance. Each point needs a tie.
  void relax(std::span<double> places) const;

 private:
  struct Link {
    int one, other;
    double stiffness;
  };

  std::vector<double> forces_for(std::span<const double> places) const;

  std::vector<Link> links_;
  std::vector<double> stiffness_, pull_;  // by point: of all its springs, and their force at 0
};

}  // namespace placer
