// Finds an animal's way to a cell by A*, a place at a time.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "engine/base/list.hpp"
#include "engine/systems/creatures/ground.hpp"

namespace engine {

// The first steps of a way, each along x or z.
struct Path {
  static constexpr unsigned kLongest = 32;
  static constexpr int kDeepestDrop = 3;  // in cells

  std::uint64_t turns = 0;  // two bits for each, the first lowest
  std::uint8_t length = 0;

  unsigned heading(unsigned step) const { return 2 * (turns >> 2 * step & 3); }
  void drop_first(unsigned steps) {
    turns >>= 2 * steps;
    length -= steps;
  }
  void fields(auto&& visit) { visit(turns, length); }
};

class PathSearch {
 public:
  static constexpr std::uint16_t kMostPlaces = 512;
  // A way ends this near to its goal, along x and z together and along y.
  static constexpr int kNearEnough = 2;

  // The goal is within 64 blocks.
  void start(const Stance& from, const Int3& goal);
  // Looks round one more place. If the grid stalls, call it again. When it has looked at all that
  // it can, the way leads to the nearest of them.
  std::optional<Path> go_on(Ground& ground);

 private:
  struct Place {
    Vector<std::int8_t> at;  // from the start
    std::uint8_t floor : 3, is_afloat : 1, came_by : 2;
    std::uint16_t before, cost;
  };

  int gap_from(const Place& place) const;
  void reach(const Stance& stance, std::uint16_t before, unsigned heading);
  Path path_to(std::uint16_t place) const;

  Int3 start_;
  Int3 goal_;  // from there
  List<Place, kMostPlaces> places_;
  std::array<std::uint16_t, 2 * kMostPlaces> known_{};  // a hash table of their numbers, plus one
  List<std::uint32_t, kMostPlaces> frontier_;           // a heap: the estimate above the number
  std::uint16_t nearest_ = 0;
};

}  // namespace engine
