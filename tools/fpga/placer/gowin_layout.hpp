// Which cell is in which slot of a Gowin chip. It is legal from the start, and so is every move
// that it proposes. A slot holds one cell: a LUT or an adder bit, a flip-flop, or one of each.
#pragma once

#include <span>
#include <vector>

#include "tools/fpga/placer/problem.hpp"
#include "tools/fpga/placer/random.hpp"

namespace placer {

inline constexpr int kSlotsPerTile = 8;
inline constexpr int kFullSlots = 6;  // the others have neither adder nor flip-flop

class GowinLayout {
 public:
  // The chip is so full that tolls would have nowhere to drive the wires to.
  static Schedule schedule_for(const Problem& /*problem*/) {
    return {.hottest = 40, .easy_wires = 1e9};
  }

  // Throws if the cells do not fit.
  GowinLayout(const Problem& problem, Random& /*random*/);

  // Moves some cell by up to `range` tiles each way. It is left empty if that would break a rule.
  void propose(Random& random, int range, Move& move) const;
  void exchange(Slot one, Slot other);
  static bool is_legal_after(const Move& /*move*/) { return true; }
  static int crowding() { return 0; }  // the chip is too full to spread anything out

  Cell cell_in(Slot slot) const { return contents_[slot]; }
  std::span<const Point> points() const { return points_; }
  // A cell's slot in its tile, or its site in its group.
  int index_of(Cell cell) const;

 private:
  enum class Role : std::uint8_t { kLoose, kChained, kRam, kGrouped };
  struct Traits {
    Role role = Role::kLoose;
    bool carries_on = false;  // into the next tile
    std::int16_t group = 0;
    int control = 0;
  };
  enum class Row : std::uint8_t { kOther, kLogic, kRam };
  struct Sites {
    Slot first = 0;
    int count = 0;
  };

  void put(Cell cell, Slot slot);
  void put_groups(const Problem& problem);
  void put_rams(const Problem& problem);
  void put_chains(const Problem& problem);
  void put_loose_cells(const Problem& problem);

  Slot tile_at(int x, int y) const { return (y * width_ + x) * kSlotsPerTile; }
  bool has_tile(int x, int y) const;
  const Traits& traits_in(Slot slot) const { return traits_[contents_[slot] + 1]; }
  Traits& traits_of(Cell cell) { return traits_[cell + 1]; }
  // How many of a tile's slots, from the first, belong to a chain or a RAM.
  int held_slots(Slot tile) const;
  bool carries_on(Slot tile) const { return traits_in(tile + kFullSlots - 1).carries_on; }
  bool suits(int control, Slot slot) const;

  void move_loose(Slot from, Slot to, bool with_partner, Move& move) const;
  void move_held(Point from, Point to, Move& move) const;
  void slide(Point from, int step, Move& move) const;
  // Adds what exchanges the chains or RAMs of two tiles. False if a RAM would leave its rows.
  bool exchange_held(Slot one, Slot other, int slots, Move& move) const;

  int first_column_, width_;
  std::vector<Row> rows_;
  std::vector<Sites> groups_;
  std::vector<Cell> contents_;      // by slot: the tiles, then the groups' sites
  std::vector<Point> slot_points_;  // likewise
  std::vector<Traits> traits_;      // by cell, after one for an empty slot
  std::vector<Slot> slots_;         // by cell
  std::vector<Point> points_;       // by cell
  std::vector<Cell> candidates_;    // for a move, each as often as it should be chosen
};

}  // namespace placer
