// Finds the built blocks near some cells that carry more than they can, a small step at a time.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "engine/systems/falling/cluster.hpp"

namespace engine {

// Untouched blocks hold anything. A block's *reach* is the fewest steps sideways or down that lead
// to it from one of those; standing on something costs nothing. A *stack* of blocks with the same
// reach passes its load to the neighbours with less, in equal shares, and breaks if the moment is
// more than those faces hold together.
class LoadCheck {
 public:
  LoadCheck(Cluster& cluster, const BlockTable& types, LooseCells& loose)
      : cluster_(cluster), types_(types), loose_(loose) {}

  // Each cell bears the impact in the same place of the other list. Both must outlive the check.
  void start(std::span<const Int3> cells, std::span<const int> impacts);
  // Returns whether it has finished, and listed the cells that give way.
  // A step that stalls the grid does nothing.
  bool step();

 private:
  using Index = Cluster::Index;
  static constexpr std::uint16_t kUnreached = UINT16_MAX;

  enum class Stage : std::uint8_t { kSeed, kGather, kAnchor, kReach, kWeigh, kListUnheld, kDone };
  struct Burden {
    std::uint16_t reach = kUnreached;
    int weight = 0;  // of what it carries besides itself
    int moment = 0;
  };

  unsigned steps_in_stage() const;
  void seed(unsigned number);
  void gather(Index index);
  void anchor(Index index);
  void reach(Index index, std::uint16_t steps);
  void weigh(Index foot);
  void for_each_support(Index foot, auto visit) const;
  Index next_in_stack(Index index, unsigned face) const;
  void note_new_nodes(Index first);

  Cluster& cluster_;
  const BlockTable& types_;
  LooseCells& loose_;
  std::span<const Int3> cells_;
  std::span<const int> impacts_;
  Stage stage_ = Stage::kDone;
  unsigned cursor_ = 0;
  Index gathered_ = 0;  // the neighbours of the built nodes before this one are all known
  std::array<Burden, Cluster::kCapacity> burdens_;
  List<Index, Cluster::kCapacity> by_reach_;
};

}  // namespace engine
