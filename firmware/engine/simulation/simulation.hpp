// What the systems share, and the order in which they act in a tick.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "engine/simulation/entities.hpp"
#include "engine/simulation/noises.hpp"
#include "engine/simulation/rounds.hpp"
#include "engine/simulation/system.hpp"
#include "engine/simulation/update_queue.hpp"

namespace engine {

inline constexpr std::uint16_t kMostPlayers = 4;
using PlayersCells = std::array<std::optional<Int3>, kMostPlayers>;

// It is too large for the firmware's stack.
class Simulation {
 public:
  static constexpr unsigned kMostSystems = 16;
  static constexpr unsigned kMostBlocksChangedAtOnce = 32;
  static constexpr std::size_t kBytesForSystems = 8000;

  explicit Simulation(World& its_world) : world(its_world), grid(its_world) {}
  Simulation(const Simulation&) = delete;
  Simulation& operator=(const Simulation&) = delete;

  // Each system moves, and then the updates run. False if the grid has stalled: resume it, and call
  // this again for the rest of the tick.
  bool tick();
  bool is_in_mid_tick() const { return in_mid_tick_; }

  // As Grid::apply(), and then every system hears of it. It refuses more blocks than the above, and
  // cells that no cube of a chunk's size holds, since their chunks might not fit in RAM together.
  bool change(const Changes& changes, Cause cause);
  bool put(const Int3& cell, const Contents& contents, Cause cause);
  // For a change that was made through the grid.
  void tell_systems(const Changed& changed);

  // For another world: takes up what that has saved, if anything.
  void restart();
  bool is_ready_to_leave() const;
  // After the world has entered another.
  void change_dimension();

  void add_to(Digest& digest) const;
  // The payload of Key::simulation(), which is empty if there is nothing to keep.
  storage::Bytes write(storage::Buffer out);

  World& world;
  Grid grid;
  Dice dice;
  Entities entities;
  UpdateQueue updates{grid, entities};
  Noises noises;
  // Where each player's feet were when the tick began, by their seats. The owner has the first.
  PlayersCells players_cells{Int3{}};
  Int3 owners_cell() const { return players_cells[0].value_or(Int3{}); }
  bool collapses = true;  // or else nothing comes loose by itself

 private:
  friend class System;

  void read(storage::Bytes bytes);
  void do_rounds();
  void begin_rounds_again();

  std::array<Rounds, kMostPlayers> rounds_{
      {{grid, updates}, {grid, updates}, {grid, updates}, {grid, updates}}};
  unsigned seat_of_round_ = 0;
  List<System*, kMostSystems> systems_;
  bool in_mid_tick_ = false;
  unsigned systems_moved_ = 0;  // in this tick
};

}  // namespace engine
