// What is to be placed, and where it may go. Each family's problem.py writes it as JSON.
// In both families a tile has four slices of two slots.
#pragma once

#include <cstdint>
#include <nlohmann/json_fwd.hpp>
#include <utility>
#include <vector>

namespace placer {

using Cell = int;
inline constexpr int kNone = -1;

// A place for a cell, as a layout numbers them; and exchanges of two such places' contents, in
// order.
using Slot = int;
using Move = std::vector<std::pair<Slot, Slot>>;

struct Point {
  std::int16_t x = 0, y = 0;
  friend bool operator==(Point, Point) = default;
};

// Block RAMs, multipliers or a pad: cells that have sites of their own, outside the tiles.
struct Group {
  std::vector<Cell> cells;
  std::vector<Point> sites;
};

// One input that a signal reaches. The path goes on as another signal, or ends in a register.
struct Sink {
  Cell cell = kNone;
  bool wired = true;  // or it has a link of its own, as a carry does
  float ns = 0;       // through the cell, or of setup
  int signal = kNone;
  int clock = kNone;
};

struct Signal {
  Cell driver = kNone;
  float launch_ns = 0;
  std::vector<Sink> sinks;
};

struct Problem {
  int first_column = 0, last_column = 0;
  std::vector<int> logic_rows, ram_rows;  // the second are among the first

  // For each cell, a number that flip-flops in one slice must share, or 0 if it has no flip-flop.
  std::vector<int> controls;
  // On an ECP5: the same for those in one tile, and whether it takes a LUT.
  std::vector<int> tile_controls;
  std::vector<bool> luts;
  // Each starts at a tile's first slot, fills whole slices, and runs rightwards.
  std::vector<std::vector<Cell>> chains;
  std::vector<Cell> rams;  // on a Gowin chip, each takes a whole tile; on an ECP5 it is a chain
  std::vector<Group> groups;

  std::vector<Signal> signals;  // each before those that it leads to
  std::vector<float> periods_ns;
};

// How to anneal one.
struct Schedule {
  float hottest;            // in tiles of wire
  float easy_wires;         // as Tolls has it
  float tiles_per_ns = 30;  // what a nanosecond on the worst path is worth
};

void from_json(const nlohmann::json& json, Signal& signal);
void from_json(const nlohmann::json& json, Problem& problem);

}  // namespace placer
