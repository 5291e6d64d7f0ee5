// Fills the basins that water runs into, and lets them go when it is cut off. Neither can be told
// from a cell's neighbours, so each is a search, which takes a step in each turn of its update.
#pragma once

#include <cstdint>

#include "engine/physics/liquids.hpp"
#include "engine/simulation/cell_set.hpp"
#include "engine/simulation/simulation.hpp"

namespace engine {

// A search is not saved, but begins again.
class Pools {
 public:
  // A hollow is a basin if it has no more cells than this up to the water's height, and they lie
  // within this many blocks.
  static constexpr std::uint16_t kLargestBasin = 4096;
  static constexpr int kBasinReach = 96;

  Pools(Simulation& simulation, std::uint8_t number);

  // Water may be running into a basin here, or may rise to here from below.
  void fill_from(const Int3& cell) { ask(cell, kFill); }
  // The pool that has this cell may have been cut off.
  void doubt(const Int3& cell) { ask(cell, kDoubt); }

  void reset() { stage_ = Stage::kIdle; }
  void add_to(Digest& digest) const;

 private:
  using Cells = CellSet<kLargestBasin>;

  // An update's detail. From kHead on it is a fill too, and says how much higher the lake is.
  static constexpr std::uint16_t kDoubt = 0, kFill = 1, kHead = 2;

  enum class Stage : std::uint8_t {
    kIdle,
    kTracing,    // follows the water upstream, to find some that is still
    kWading,     // through the flowing water at that height, so that one search serves it all
    kGathering,  // the rest of the basin's cells
    kWaiting,    // so that the water is seen to rise
    kFilling,
    kDraining,
  };

  void ask(const Int3& cell, std::uint16_t detail);
  Verdict work(const Update& update);
  // Each is one step, and may move on to another stage. One that stalls the grid does nothing.
  void begin(const Update& update);
  void trace(const Update& update);
  void end_trace(const Update& update, bool is_fed);
  void wade();
  void gather();
  void fill();
  void drain();

  void search_from(const Int3& cell, Stage stage);
  // False if there is no room for it.
  bool reach(const Int3& cell);
  bool leads_upstream(Liquid from, unsigned face, Liquid to) const;
  bool is_unfilled(const Int3& cell);
  bool is_corner_of_opening(const Int3& cell);
  void forget_what_is_dealt_with();

  Simulation& simulation_;
  Grid& grid_;
  UpdateQueue& updates_;
  UpdateKind kind_;

  Stage stage_ = Stage::kIdle;
  int height_ = 0;           // of the update's cell
  int lake_ = 0;             // of the highest still water that has been traced
  bool is_pressed_ = false;  // the cell is dry, so only full cells can bring water to it
  bool is_lake_known_ = false;
  unsigned done_ = 0;  // ticks waited, or cells waded, filled or drained
  Cells cells_;
  List<Cells::Index, kLargestBasin> ahead_;  // a stack in a search, and a queue in filling
};

}  // namespace engine
