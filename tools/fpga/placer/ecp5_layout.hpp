// Which cell is in which slot of an ECP5. A slot has a LUT and a flip-flop, which one cell may take
// together, or two cells apart. It is legal from the start, but a move that it proposes may not be.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "tools/fpga/placer/problem.hpp"
#include "tools/fpga/placer/random.hpp"
#include "tools/fpga/placer/sketch.hpp"

namespace placer {

class Ecp5Layout {
 public:
  static constexpr int kSlots = 8;  // in a tile

  static Schedule schedule_for(const Problem& problem);

  // Throws if the cells do not fit.
  Ecp5Layout(const Problem& problem, Random& random);

  // Moves some cell by up to `range` tiles each way. It is left empty if that would cut a chain.
  void propose(Random& random, int range, Move& move) const;
  void exchange(Slot one, Slot other);
  // Whether the flip-flops that it has brought together agree in their controls.
  bool is_legal_after(const Move& move) const;
  // The sum of the squares of each tile's pins beyond those that are easy to route.
  int crowding() const { return crowding_; }

  Cell cell_in(Slot slot) const { return contents_[slot]; }
  std::span<const Point> points() const { return points_; }
  // A cell's slot in its tile, or its site in its group.
  int index_of(Cell cell) const;

 private:
  // A tile's LUTs are numbered first, and then its flip-flops.
  static constexpr int kPlaces = 2 * kSlots;
  // A tile with more pins than this is hard to route. On a full chip most have.
  static constexpr int kEasyPins = 26;

  struct Traits {
    std::int16_t control = 0, tile_control = 0;
    std::int16_t group = kNone, chain = kNone;
    std::int16_t pins = 0;
    bool has_lut = false;

    bool is_pair() const { return has_lut && control != 0; }
  };
  // Where a flip-flop must find one of its like.
  enum class Company : std::uint8_t { kInSlice, kInTile, kAny };
  struct Sites {
    Slot first = 0;
    int count = 0;
  };
  struct Chain {
    Cell head = kNone;
    int tiles = 0;
  };

  void put_group(const Group& group, const Sketch& rough);
  void put_chain(const std::vector<Cell>& chain, Point middle);
  static bool is_full(const Problem& problem);
  // These return whether there was room.
  bool put_unchained(const Sketch& rough);
  bool put_cell(Cell cell, Point near, int reach, Company company);
  // Tries the tiles round `near`, nearest first, until `take` accepts one.
  bool search_round(Point near, int reach, const std::function<bool(int x, int y)>& take) const;
  // Into the slot with that LUT.
  bool try_to_put(Cell cell, Slot lut);

  Slot tile_at(int x, int y) const { return (y * width_ + x) * kPlaces; }
  bool has_tile(int x, int y) const;
  const Traits& traits_in(Slot slot) const { return traits_[contents_[slot] + 1]; }
  Traits& traits_of(Cell cell) { return traits_[cell + 1]; }
  bool is_chained(Slot lut) const { return traits_in(lut).chain != kNone; }
  bool is_in_long_chain(Slot tile) const;
  bool is_legal(Slot tile) const;
  void add_pins(Slot slot, int sign);

  void move_grouped(Random& random, Slot from, int range, Move& move) const;
  void move_loose(Random& random, Slot from, Slot tile, Move& move) const;
  void move_chain(Random& random, const Chain& chain, Point step, Move& move) const;
  // With their flip-flops.
  static void exchange_slots(Slot one_lut, Slot other_lut, int count, Move& move);

  int first_column_, width_;
  std::vector<bool> rows_;
  Slot tiles_end_ = 0;
  std::vector<Sites> groups_;
  std::vector<Chain> chains_;
  std::vector<Cell> contents_;  // by place: the tiles, then the groups' sites
  std::vector<Point> tile_points_, site_points_;
  std::vector<int> tile_pins_;
  int crowding_ = 0;
  std::vector<Traits> traits_;    // by cell, after one for an empty place
  std::vector<Slot> slots_;       // by cell; for a pair, either of its places
  std::vector<Point> points_;     // by cell
  std::vector<Cell> candidates_;  // for a move, each as often as it should be chosen
};

}  // namespace placer
