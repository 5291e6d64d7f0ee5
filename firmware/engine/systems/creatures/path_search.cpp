#include "engine/systems/creatures/path_search.hpp"

#include <algorithm>
#include <functional>

namespace engine {

void PathSearch::start(const Stance& from, const Int3& goal) {
  start_ = from.cell;
  goal_ = goal - start_;
  places_.clear();
  frontier_.clear();
  known_.fill(0);
  nearest_ = 0;
  reach(from, 0, 0);
}

int PathSearch::gap_from(const Place& place) const {
  const Int3 way = goal_ - Int3{place.at.x, place.at.y, place.at.z};
  return std::max(std::abs(way.x) + std::abs(way.z) - kNearEnough, 0) +
         std::max(std::abs(way.y) - kNearEnough, 0);
}

// The estimate counts double, which finds a way far sooner, though not always the shortest.
void PathSearch::reach(const Stance& stance, std::uint16_t before, unsigned heading) {
  constexpr int kCostOfStroke = 2;
  const Int3 way = stance.cell - start_;
  if (places_.full() || !is_within(way, INT8_MAX)) return;
  const Vector<std::int8_t> at{static_cast<std::int8_t>(way.x), static_cast<std::int8_t>(way.y),
                               static_cast<std::int8_t>(way.z)};
  unsigned slot = hash(way.y, way.x, way.z) % known_.size();
  for (; known_[slot] != 0; slot = (slot + 1) % known_.size()) {
    if (places_[known_[slot] - 1].at == at) return;
  }
  const std::uint16_t number = places_.size();
  const int cost = number == 0 ? 0 : places_[before].cost + (stance.is_afloat ? kCostOfStroke : 1);
  places_.add({at, stance.floor, stance.is_afloat, static_cast<std::uint8_t>(heading / 2), before,
               static_cast<std::uint16_t>(cost)});
  known_[slot] = places_.size();
  const int gap = gap_from(places_[number]);
  if (gap < gap_from(places_[nearest_])) nearest_ = number;
  frontier_.add((cost + 2 * gap) << 16 | number);
  std::ranges::push_heap(frontier_.items(), std::greater{});
}

std::optional<Path> PathSearch::go_on(Ground& ground) {
  if (frontier_.empty() || places_.full() || gap_from(places_[nearest_]) == 0) {
    return path_to(nearest_);
  }
  const auto number = static_cast<std::uint16_t>(frontier_[0]);
  const Place& place = places_[number];
  const Stance from{start_ + Int3{place.at.x, place.at.y, place.at.z}, place.floor,
                    place.is_afloat != 0};
  std::array<std::optional<Stance>, 4> round;
  for (unsigned n = 0; n < round.size(); ++n) {
    const bool leads_back = number != 0 && n == (place.came_by ^ 2U);
    if (!leads_back) round[n] = ground.step(from, 2 * n, Path::kDeepestDrop);
  }
  if (ground.is_stalled()) return std::nullopt;
  std::ranges::pop_heap(frontier_.items(), std::greater{});
  frontier_.remove(frontier_.size() - 1);
  for (unsigned n = 0; n < round.size(); ++n) {
    if (const std::optional<Stance>& next = round[n]) reach(*next, number, 2 * n);
  }
  return std::nullopt;
}

// The last steps of a long one fall off the top.
Path PathSearch::path_to(std::uint16_t place) const {
  Path path;
  for (; place != 0; place = places_[place].before) {
    path.turns = path.turns << 2 | places_[place].came_by;
    if (path.length < Path::kLongest) ++path.length;
  }
  return path;
}

}  // namespace engine
