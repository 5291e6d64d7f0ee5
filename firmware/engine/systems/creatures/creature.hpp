// One animal, and what it does by itself.
#pragma once

#include <cstdint>

#include "engine/render/character.hpp"
#include "engine/systems/creatures/path_search.hpp"

namespace engine {

// All of it is saved: docs/reference/world-format.md.
struct Creature {
  enum class Mood : std::uint8_t { kCalm, kFleeing, kFollowing };
  static constexpr std::size_t kStoredBytes = 64;  // at most

  // What it goes by. The first is null unless it follows a player who is there.
  struct Senses {
    const Int3* leader;  // the cell of their feet
    Ground ground;
    bool likes_water;
    int slowness;  // the ticks of a step, in 256ths of the usual
    int veer = 0;  // in eighths of a turn, from the straight way to the leader
  };

  Character look;              // its feet are kept up to date
  Stance stance;               // where it stands, or is stepping to
  Vector<std::int8_t> behind;  // in texels: where that step began, from there
  std::uint8_t step_ticks = 1;
  std::uint8_t ticks_to_arrive = 0;
  std::uint8_t heading = 0;  // as in kWays
  std::uint16_t rest = 0;    // ticks, once it has arrived
  std::uint8_t steps_to_wander = 0;
  bool is_unsure = false;  // of its footing

  Mood mood = Mood::kCalm;
  std::uint16_t mood_ticks = 0;
  std::uint8_t bent = 0;  // the heading that it flees by, or the seat of the player that it follows
  Path path;
  bool is_on_detour = false;  // the path is only the start of the way that was found

  std::uint8_t dimension = 0;
  bool is_tame = false;  // it has been fed, and is never forgotten
  std::uint32_t herd = 0;
  std::uint16_t throws = 0;  // of its own dice

  // What a tick does to it without a look at the grid.
  void glide();
  bool has_to_think() const { return ticks_to_arrive == 0 && (rest == 0 || is_unsure); }
  // Then. Returns false if it needs a path. If the grid stalls, the creature is spoilt.
  bool think(Senses& senses);

  void startle(const Int3& blast);
  void feed(std::uint8_t seat);
  void stand(int ticks);
  void place_feet();

  bool valid() const;
  void fields(auto&& visit) {
    auto& [feet, number, breed, yaw, nod, motion, crouches, stride, swing, sunk] = look;
    visit(number, breed, yaw, nod, motion, stride, swing, sunk);
    visit(stance, behind.x, behind.y, behind.z, step_ticks, ticks_to_arrive, heading, rest,
          steps_to_wander, is_unsure, mood, mood_ticks, bent, path, is_on_detour, dimension,
          is_tame, herd, throws);
  }

 private:
  unsigned roll(unsigned choices) { return hash(herd, look.number, ++throws) % choices; }
  void set_off(const Stance& to, int ticks);
  bool try_step(unsigned way, int deepest_drop, Senses& senses);
  void find_footing(Ground& ground);
  void wander(Senses& senses);
  void flee(Senses& senses);
  bool follow(Senses& senses);
};

}  // namespace engine
