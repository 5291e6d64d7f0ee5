// Makes a piece's looks. The raycaster draws only so many moving boxes, so blocks that look alike
// share one: the worst box is cut in two, again and again, until each is one block or there are no
// more to be had.
#pragma once

#include <cstdint>

#include "engine/content/block_table.hpp"
#include "engine/systems/falling/piece.hpp"

namespace engine {

class Likeness {
 public:
  static constexpr std::uint16_t kMostSpecks = 2 * Piece::kMostParts;

  explicit Likeness(const BlockTable& types) : types_(types) {}

  void clear();
  // The parts first, and then the leaves, which may be only a sample. `at` is from the origin.
  void add(const Int3& at, const Contents& contents, bool is_leaf);
  // What the next step takes, in the queue's budget.
  int effort() const;
  // Returns whether the slabs are complete.
  bool step(Slabs& slabs);

 private:
  static constexpr std::uint16_t kMostGroups = 32;

  struct Speck {
    Vector<std::int16_t> at;
    Block block;
    std::uint16_t form;  // 0 for a cube, or else its shape's number plus one, above its turn

    Int3 cell() const { return {at.x, at.y, at.z}; }
  };
  // Some specks that lie together, and share a box.
  struct Group {
    std::uint16_t first = 0;
    std::uint16_t count = 0;
    Int3 low{};
    Int3 high{};  // the last cell
    bool is_mixed = false;
    int fault = 0;  // of the box
  };
  struct Cut {
    Axis axis;
    int at;  // the first cell beyond it
  };

  std::span<Speck> specks_of(const Group& group) {
    return specks_.items().subspan(group.first, group.count);
  }
  bool is_leafy(const Group& group) const { return group.first >= parts_; }
  Group measure(std::uint16_t first, std::uint16_t count);
  // Null if it is time to draw.
  const Group* worst() const;
  Cut best_cut(const Group& group);
  void split(Group& group);
  void draw(const Group& group, Slabs& slabs);

  const BlockTable& types_;
  List<Speck, kMostSpecks> specks_;
  std::uint16_t parts_ = 0;  // of those
  List<Group, kMostGroups> groups_;
  unsigned drawn_ = 0;  // of those
};

}  // namespace engine
