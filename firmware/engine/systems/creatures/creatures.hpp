// The world's animals: docs/design/creatures.md. They change no cell, and take only what a tick has
// left of its budget. So the rest of the game goes just as it would without them.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "engine/simulation/simulation.hpp"
#include "engine/systems/creatures/creature.hpp"
#include "engine/systems/creatures/herds.hpp"

namespace engine {

class Creatures final : public System {
 public:
  static constexpr std::uint16_t kMost = 96, kMostTame = 64;
  // Farther from every player than this, along any axis, an animal is asleep and is not shown.
  static constexpr unsigned kWakingReach = 72;
  static constexpr std::size_t kMostStoredBytes = 8 + kMost * Creature::kStoredBytes;

  explicit Creatures(Simulation& simulation)
      : System(simulation, 10), simulation_(simulation), herds_(simulation.world) {}

  // After the world's tick. If the grid stalls, call go_on() again, or leave the rest undone.
  void begin_tick();
  void go_on();
  // In place of those: lets loose all the herds that are near, at once. If the grid stalls, call it
  // again.
  void populate();

  void startle(const Int3& blast);
  // By the player in that seat, if it is within `reach` of their eye.
  void feed(std::uint16_t animal, std::uint8_t seat, const Int3& eye, unsigned reach);
  // A tame one, which then finds its footing. False if there are too many.
  bool release(std::uint8_t breed, const Int3& cell, std::uint8_t seat);
  void forget_wild_ones();

  // Of every dimension.
  std::span<const Creature> all() const { return creatures_.items(); }
  void for_each_awake(auto visit) const {
    for (const std::uint8_t index : awake_.items()) visit(creatures_[index]);
  }

  // They are saved apart from the chunks, whenever the revision has changed. That is at once when
  // one is fed, and else only when one of these two asks for it.
  void keep() { revision_ += std::exchange(ticks_unkept_, 0) != 0 ? 1 : 0; }
  void keep_if_long_unkept();
  std::uint32_t revision() const { return revision_; }
  storage::Bytes write_record(storage::Buffer out);

  void reset() override;
  void hear(const Changed& changed) override;
  void leave_dimension() override;

 private:
  struct Record;
  // A herd that is being let loose.
  struct Arrival {
    Herd herd;
    int member = 0;
    int cells_tried = 0;  // of its shaft
  };

  const PlayersCells& players() const { return simulation_.players_cells; }
  Ground ground_for(std::uint8_t breed);
  bool is_near_a_player(const Creature& creature) const;
  void wake_those_near();
  bool is_crowding(const Creature& creature, const Creature& next, const Int3* leader) const;
  void think(Creature& creature);
  void search();
  void look_for_herd();
  void let_member_loose();
  bool add(std::uint8_t breed, const Stance& stance, std::uint32_t herd);
  bool make_room();

  Simulation& simulation_;
  Herds herds_;
  List<Creature, kMost> creatures_;
  std::uint16_t numbers_given_ = 0;
  List<std::uint8_t, kMost> awake_;
  std::uint32_t disturbed_ = 0;  // a bit for the hash of each place where a block has changed

  unsigned ticks_ = 0;
  int effort_ = 0;             // that is left in this tick
  unsigned next_thinker_ = 0;  // among those awake
  unsigned thinkers_left_ = 0;
  unsigned next_plot_ = 0;  // counts those of all seats
  unsigned plots_left_ = 0;
  std::optional<Arrival> arrival_;
  std::optional<std::uint16_t> seeker_;  // the number of the animal that the search is for
  PathSearch search_;

  std::uint32_t revision_ = 0;
  unsigned ticks_unkept_ = 0;
};

}  // namespace engine
