// The game itself, with no hardware: a state that only ticks and their controls move on. So the
// same controls give the same game, on the soft CPU or the host, however the frames and chunks
// come.
#pragma once

#include <cstdint>
#include <span>

#include "engine/play/portals.hpp"
#include "engine/play/tools/tools.hpp"

namespace engine {

// The machine that has the world, to one that plays in a replica of it.
class DistantOwner : public Doer {
 public:
  virtual std::span<const Character> characters() const = 0;

 protected:
  ~DistantOwner() = default;
};

// It is too large for the firmware's stack.
class Play final : public GameState, Doer {
 public:
  // The world is open, and from now on saves the game's state with its chunks.
  explicit Play(World& world);
  Play(const Play&) = delete;
  Play& operator=(const Play&) = delete;

  // Ticks. None ever waits: one that lacks a chunk asks for it and stops where it is, and a long
  // one pauses. Give the world some steps, and go on. It may be drawn and saved meanwhile, but
  // nothing below may be changed.

  enum class Pace : std::uint8_t {
    kInStep,        // the players wait for the world, so the same controls give the same game
    kPlayersFirst,  // if the world lacks a chunk, the rest of its tick is left for the next one
  };
  // With the keys of each player in turn. Any more players have none held.
  void begin_tick(std::span<const Keys> keys, Pace pace = Pace::kInStep);
  // In place of that: one in which nothing happens but the rest of the tools' job, and that the
  // animals near by are let loose. It is not counted.
  void begin_finishing_job();
  // Returns whether the tick has ended.
  bool go_on();

  // After the world has become another: takes up the state that it has, or else a new one.
  void restart();
  // The same for a replica. Only the player moves here; their deeds go to `its_owner`.
  void restart(DistantOwner& its_owner);
  // Puts the first player there, to go on as when the world was saved.
  void resume_at(const Camera& camera);
  // The same, but on foot.
  void teleport(const Camera& camera);

  // The first player is the world's owner, who never leaves and is the only one saved.
  std::span<Player> players() { return players_.items(); }
  Player& owner() { return players_[0]; }
  const Camera& camera() const { return players_[0].walker.camera(); }
  // Null if there is no room. They take that seat, or else the next that is free.
  Player* join(const Camera& camera, std::uint8_t seat = 1);
  void leave(const Player& guest);
  // Null if it is empty.
  Player* in_seat(std::uint8_t seat);

  // These two are for between ticks. The first is by the first player, and needs no chunk. The
  // second returns false if it lacks one, and has then done nothing.
  void release_animal(std::uint8_t breed);
  bool perform_for(const Player& guest, const Deed& deed);

  // All that the first player may see.
  void for_each_character(auto visit) const {
    if (distant_owner_ != nullptr) std::ranges::for_each(distant_owner_->characters(), visit);
    for (const Player& guest : players_.items().subspan(1)) visit(guest.look);
    systems_.creatures.for_each_awake([&](const Creature& creature) { visit(creature.look); });
  }

  Simulation& simulation() { return simulation_; }
  Systems& systems() { return systems_; }
  Tools& tools() { return tools_; }
  // These two count from when the owner was put somewhere. The hash covers each change since then,
  // and no animal.
  std::uint32_t ticks() const { return ticks_; }
  std::uint32_t hash() const;

  storage::Bytes write(storage::Buffer out) override;
  storage::Bytes write_simulation(storage::Buffer out) override { return simulation_.write(out); }
  std::uint32_t revision() const override;
  storage::Bytes write_creatures(storage::Buffer out) override;
  std::uint32_t creatures_revision() const override { return systems_.creatures.revision(); }

 private:
  struct Record;
  enum class Phase : std::uint8_t {
    kWorld,
    kCreatures,
    kWalking,
    kSafetyNet,
    kTools,
    kHands,
    kPortals,
    kJobAlone,
    kHerdsAlone,
  };

  Player new_player() const;
  void start_afresh();
  void note_players_cells();
  void run_phase();
  void move_world();
  void walk(Player& player);
  void use_tools();
  void use_hands(Player& player);
  void feed_animal_aimed_at(const Walker& walker);
  void perform(const Deed& deed) override;
  void give_way_to_players();

  Simulation simulation_;
  Entities::Column<Player, kMostPlayers> players_{simulation_.entities};
  Systems systems_{simulation_};
  Tools tools_{systems_, simulation_.world.room_for_tools()};
  Portals portals_{simulation_};
  DistantOwner* distant_owner_ = nullptr;
  Pace pace_ = Pace::kInStep;
  Phase phase_ = Phase::kWorld;
  unsigned player_ = 0;  // whose phase it is
  std::uint32_t ticks_ = 0;
  std::uint32_t choices_at_start_ = 0;
};

}  // namespace engine
