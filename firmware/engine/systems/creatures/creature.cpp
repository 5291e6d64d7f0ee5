#include "engine/systems/creatures/creature.hpp"

#include <algorithm>
#include <cstdlib>

namespace engine {
namespace {

// The ticks of one step, in a world of the usual blocks.
constexpr int kAmble = 26, kTrot = 9, kGallop = 6, kPaddle = 30, kTumbleTicks = 4;
constexpr int kTicksOfFright = 5 * kTicksPerSecond, kTicksOfTrust = 60 * kTicksPerSecond;
constexpr int kLeash = 48;  // in blocks

// The one that is nearest to a way.
std::uint8_t heading_along(const Int3& way) {
  const auto sign = [](int at, int other) {
    return 2 * std::abs(at) <= std::abs(other) ? 0 : at < 0 ? -1 : 1;
  };
  const Int3 step{sign(way.x, way.z), 0, sign(way.z, way.x)};
  return (std::ranges::find(kWays, step) - kWays.begin()) % kWays.size();
}

}  // namespace

// It is up a step by halfway, and goes down one only from there, and so cuts no corner.
void Creature::place_feet() {
  const int left = ticks_to_arrive * kTexel / step_ticks;
  const int upright = behind.y < 0 ? std::max(2 * left - kTexel, 0) : std::min(2 * left, kTexel);
  const bool is_falling = (behind.x | behind.z) == 0;
  const auto& [x, y, z] = stance.cell;
  look.feet = {x * kOneBlock + (kUnit / 2 + behind.x * left),
               y * kOneBlock + (stance.floor * kTexel + behind.y * (is_falling ? left : upright)),
               z * kOneBlock + (kUnit / 2 + behind.z * left)};
}

void Creature::glide() {
  constexpr int kGrazing = -28, kWatching = 10, kTicksToLookUp = 40;
  if (mood_ticks > 0 && --mood_ticks == 0) mood = Mood::kCalm;
  if (ticks_to_arrive > 0) {
    --ticks_to_arrive;
    place_feet();
  } else if (rest > 0) {
    --rest;
  }
  const bool is_still = look.motion == Character::Motion::kStanding;
  const bool grazes = mood == Mood::kCalm && rest > kTicksToLookUp && throws % 3 != 0;
  const int nod = !is_still ? 0 : grazes ? kGrazing : mood == Mood::kFollowing ? kWatching : 0;
  look.nod = static_cast<std::int8_t>(look.nod + std::clamp(nod - look.nod, -1, 1));
  look.turn_towards(heading * 32, mood == Mood::kCalm ? 4 : 12);
  look.animate();
}

void Creature::set_off(const Stance& to, int ticks) {
  const auto texels = [](int count) { return static_cast<std::int8_t>(count); };
  const Int3 back = (stance.cell - to.cell) * Design::kSide;
  behind = {texels(back.x), texels(stance.above(to.cell) - to.floor), texels(back.z)};
  stance = to;
  step_ticks = ticks_to_arrive = std::clamp(ticks, 2, 255);
  rest = 0;
}

bool Creature::try_step(unsigned way, int deepest_drop, Senses& senses) {
  const std::optional<Stance> to = senses.ground.step(stance, way, deepest_drop);
  if (!to) return false;
  const bool is_calm = mood == Mood::kCalm;
  const bool is_at_home = stance.is_afloat == senses.likes_water;
  if (is_calm && is_at_home && to->is_afloat != stance.is_afloat) return false;
  const int pace = is_calm ? kAmble : mood == Mood::kFleeing ? kGallop : kTrot;
  const int ticks = !to->is_afloat ? pace : is_calm ? kPaddle : kPaddle / 2;
  heading = way % kWays.size();
  set_off(*to, ticks * senses.slowness / (heading % 2 == 0 ? 256 : 181));
  using enum Character::Motion;
  look.motion = to->is_afloat ? kSwimming : is_calm ? kWalking : kRunning;
  return true;
}

void Creature::stand(int ticks) {
  rest = ticks;
  look.motion = stance.is_afloat ? Character::Motion::kSwimming : Character::Motion::kStanding;
}

// It climbs out of what has been put on it, and falls when its floor has gone.
void Creature::find_footing(Ground& ground) {
  if (const std::optional<Stance> footing = ground.stance_in(stance.cell)) {
    is_unsure = false;
    if (footing->floor != stance.floor) set_off(*footing, kTumbleTicks);
    stance = *footing;
    return stand(rest);
  }
  const Int3 next = stance.cell + kUp * (ground.is_smothered(stance.cell) ? 1 : -1);
  set_off({clamped(next, kWorldReach - kChunkSide)}, kTumbleTicks);
  path = {};
}

void Creature::wander(Senses& senses) {
  if (steps_to_wander == 0) {
    heading = roll(kWays.size());
    steps_to_wander = 3 + roll(6);
  }
  if (--steps_to_wander > 0 && try_step(heading, 1, senses)) return;
  const bool is_in_a_hurry = steps_to_wander > 0 || (stance.is_afloat && !senses.likes_water);
  steps_to_wander = 0;
  stand(static_cast<int>(is_in_a_hurry ? 20 + roll(40) : 90 + roll(360)));
}

void Creature::flee(Senses& senses) {
  const int side = look.number % 2 == 0 ? 1 : -1;
  for (const int aside : {0, 1, -1, 2, -2}) {
    if (try_step(bent + kWays.size() + aside * side, Path::kDeepestDrop, senses)) return;
  }
  stand(kGallop);
}

// Each keeps a distance of its own, so that they do not all stand in one place. They share one
// search, so each goes straight for as long as it can.
bool Creature::follow(Senses& senses) {
  const Int3 way = *senses.leader - stance.cell;
  const int distance = PathSearch::kNearEnough + 1 + look.number % 3;
  const bool is_beside = std::abs(way.x) + std::abs(way.z) <= distance;
  if (is_beside && std::abs(way.y) <= distance) {
    path = {};
    is_on_detour = false;
    heading = heading_along(way);
    stand(kTrot);
    return true;
  }
  if (path.length == 0)
    return !is_on_detour && !is_beside &&
           try_step(heading_along(way) + kWays.size() + senses.veer, 1, senses);
  const unsigned first = path.heading(0), second = path.heading(1);
  const unsigned between = (first + 2) % 8 == second ? first + 1 : second + 1;
  const bool has_corner = path.length > 1 && (first ^ second) % 4 != 0;
  if (has_corner && try_step(between, 0, senses)) {
    path.drop_first(2);
  } else if (try_step(first, Path::kDeepestDrop, senses)) {
    path.drop_first(1);
  } else {
    path = {};
  }
  return true;
}

bool Creature::think(Senses& senses) {
  if (is_unsure) find_footing(senses.ground);
  if (!has_to_think()) return true;
  if (mood == Mood::kFollowing &&
      (senses.leader == nullptr || !are_within(*senses.leader, stance.cell, kLeash))) {
    mood = Mood::kCalm;
  }
  if (mood == Mood::kFollowing) return follow(senses);
  mood == Mood::kFleeing ? flee(senses) : wander(senses);
  return true;
}

void Creature::startle(const Int3& blast) {
  mood = Mood::kFleeing;
  mood_ticks = kTicksOfFright;
  bent = heading_along(stance.cell - blast);
  rest = 0;
}

void Creature::feed(std::uint8_t seat) {
  mood = Mood::kFollowing;
  mood_ticks = kTicksOfTrust;
  bent = seat;
  path = {};
  rest = 0;
}

bool Creature::valid() const {
  return is_within(stance.cell, kWorldReach - kChunkSide) && stance.floor < Design::kSide &&
         step_ticks > 0 && ticks_to_arrive <= step_ticks && heading < kWays.size() &&
         mood <= Mood::kFollowing && path.length <= Path::kLongest && !look.is_player() &&
         look.motion <= Character::Motion::kSwimming;
}

}  // namespace engine
