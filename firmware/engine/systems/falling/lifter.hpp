// Takes a piece that a check has found to be loose out of the grid, a small step at a time.
#pragma once

#include <cstdint>

#include "engine/systems/falling/crown.hpp"
#include "engine/systems/falling/likeness.hpp"
#include "engine/systems/falling/pieces.hpp"

namespace engine {

// Its work is not saved. But it takes the update's own cell last, so what a power cut leaves in the
// grid is found again.
class Lifter {
 public:
  // An update's detail: its cell is any block of a piece, the wood of a tree, or a leaf of a crown
  // that has no wood left.
  static constexpr std::uint16_t kPlain = 0, kTree = 1, kCrown = 2;

  // It has the cluster to itself from the first step of an update to the last.
  Lifter(Simulation& simulation, Cluster& cluster, Pieces& pieces, Rubble& rubble,
         Collapse& collapse)
      : simulation_(simulation),
        grid_(simulation.grid),
        cluster_(cluster),
        pieces_(pieces),
        rubble_(rubble),
        collapse_(collapse),
        crown_(simulation.grid),
        likeness_(simulation.grid.types()) {}

  Verdict step(const Update& update);
  void clear() { stage_ = Stage::kIdle; }
  // Gives a piece that has been loaded its looks again, all at once.
  void redraw(Piece& piece);
  void add_to(Digest& digest) const {
    if (stage_ != Stage::kIdle) digest.add(stage_, next_, parts_);
  }

 private:
  enum class Stage : std::uint8_t {
    kIdle,
    kGathering,  // its parts
    kLookingForTrees,
    kGatheringLeaves,
    kListing,  // what it looks like
    kWaiting,  // for room among the pieces
    kDrawing,
    kLifting,
  };

  void enter(Stage stage) {
    stage_ = stage;
    next_ = 0;
  }
  // Each is a step, and returns its effort. One that stalls the grid does nothing.
  int begin(const Update& update);
  int gather();
  int gather_leaves();
  int list();
  int lift();
  bool is_upright_timber(const Piece& piece) const;
  void set_moving(Piece& piece) const;

  Simulation& simulation_;
  Grid& grid_;
  Cluster& cluster_;
  Pieces& pieces_;
  Rubble& rubble_;
  Collapse& collapse_;
  Crown crown_;
  Likeness likeness_;

  Stage stage_ = Stage::kIdle;
  bool is_tree_ = false;
  Cluster::Index next_ = 0;   // how many nodes the stage has dealt with
  Cluster::Index parts_ = 0;  // the nodes after these are leaves
  List<Int3, 32> tears_;      // leaves that touch others, which may then hang in the air
};

}  // namespace engine
