#include "engine/systems/creatures/creatures.hpp"

#include <algorithm>

#include "engine/content/physique.hpp"

namespace engine {
namespace {

// In the queue's budget.
constexpr int kEffortOfGliding = 8;  // and more for each
constexpr int kMostEffort = 64, kEffortOfThought = 6, kEffortOfSearching = 8, kEffortOfPlot = 8;
// When the world leaves them nothing, one still thinks this often.
constexpr unsigned kTicksPerThoughtAtWorst = 2;
constexpr unsigned kTicksPerRollCall = 32, kTicksPerPlot = 2;
constexpr int kTicksOfWaiting = 8;
constexpr unsigned kEarshot = 32, kElbowRoom = 1;  // in blocks

// The same for all cells of a column that is eight blocks wide.
std::uint32_t place_bit(const Int3& cell) {
  return 1U << (((cell.x >> 3) + 6 * (cell.z >> 3)) & 31);
}

}  // namespace

// The payload of Key::creatures().
struct Creatures::Record {
  Creatures& all;

  void fields(auto&& visit) {
    visit(all.numbers_given_);
    all.creatures_.fields(visit, [&](Creature& creature) { visit(creature); });
  }
};

[[gnu::cold]] void Creatures::reset() {
  creatures_.clear();
  numbers_given_ = 0;
  Record record{*this};
  if (!storage::unpack(simulation_.world.recall(storage::Key::creatures()), record) ||
      !std::ranges::all_of(all(), &Creature::valid)) {
    creatures_.clear();
  }
  for (Creature& creature : creatures_.items()) creature.place_feet();
  revision_ = ticks_unkept_ = 0;
  leave_dimension();
}

void Creatures::leave_dimension() {
  herds_.restart();
  awake_.clear();
  arrival_.reset();
  seeker_.reset();
  ticks_ = next_plot_ = next_thinker_ = thinkers_left_ = plots_left_ = 0;
  disturbed_ = 0;
}

storage::Bytes Creatures::write_record(storage::Buffer out) {
  return storage::pack(Record{*this}, out);
}

void Creatures::keep_if_long_unkept() {
  if (ticks_unkept_ >= 30 * kTicksPerSecond) keep();
}

[[gnu::hot]] void Creatures::hear(const Changed& changed) { disturbed_ |= place_bit(changed.cell); }

Ground Creatures::ground_for(std::uint8_t breed) {
  const Catalogue& catalogue = simulation_.world.catalogue();
  const Physique physique = Physique::in(catalogue.settings);
  const int height = catalogue.breed(breed).figure.height * (kUnit / Figure::kGrainsPerBlock);
  return {simulation_.grid, std::min(physique.scaled(height), physique.standing()),
          std::max(physique.scaled(kUnit), kUnit)};
}

bool Creatures::is_near_a_player(const Creature& creature) const {
  return creature.dimension == simulation_.world.dimension() &&
         std::ranges::any_of(players(), [&](const std::optional<Int3>& feet) {
           return feet && are_within(*feet, creature.stance.cell, kWakingReach);
         });
}

void Creatures::wake_those_near() {
  awake_.clear();
  for (std::uint16_t index = 0; index < creatures_.size(); ++index) {
    if (is_near_a_player(creatures_[index])) awake_.add(static_cast<std::uint8_t>(index));
  }
}

void Creatures::begin_tick() {
  if (ticks_++ % kTicksPerRollCall == 0) wake_those_near();
  const std::uint32_t disturbed = std::exchange(disturbed_, 0);
  for (const std::uint8_t index : awake_.items()) {
    Creature& creature = creatures_[index];
    if ((disturbed & place_bit(creature.stance.cell)) != 0) creature.is_unsure = true;
    creature.glide();
  }
  if (!awake_.empty()) ++ticks_unkept_;
  effort_ =
      std::min(simulation_.updates.budget() - kEffortOfGliding - awake_.size() / 2, kMostEffort);
  if (ticks_ % kTicksPerThoughtAtWorst == 0) effort_ = std::max(effort_, 1);
  thinkers_left_ = awake_.size();
  const bool has_herds = simulation_.world.catalogue().settings.creature_density != 0;
  plots_left_ = has_herds && ticks_ % kTicksPerPlot == 0 ? 1 : 0;
}

// Those who are waiting to think take turns. A search may have half of the effort.
void Creatures::go_on() {
  const Grid& grid = simulation_.grid;
  for (; thinkers_left_ > 0 && effort_ > (seeker_ ? kMostEffort / 2 : 0); --thinkers_left_) {
    if (next_thinker_ >= awake_.size()) next_thinker_ = 0;
    if (Creature& creature = creatures_[awake_[next_thinker_]]; creature.has_to_think()) {
      think(creature);
      if (grid.stalled()) return;
    }
    ++next_thinker_;
  }
  while (seeker_ && effort_ > 0 && !grid.stalled()) search();
  if (grid.stalled() || effort_ < kEffortOfPlot) return;
  arrival_ ? let_member_loose() : look_for_herd();
}

// A follower gives way only to those that are nearer to the player, so one can always go on.
bool Creatures::is_crowding(const Creature& creature, const Creature& next,
                            const Int3* leader) const {
  using enum Creature::Mood;
  const auto gap = [leader](const Creature& one) {
    const Int3 way = one.stance.cell - *leader;
    return std::pair(std::abs(way.x) + std::abs(way.z), one.look.number);
  };
  return std::ranges::any_of(awake_.items(), [&](std::uint8_t index) {
    const Creature& other = creatures_[index];
    if (&other == &creature || !are_within(other.stance.cell, next.stance.cell, kElbowRoom))
      return false;
    if (next.mood == kCalm) return other.stance.cell == next.stance.cell;
    return next.mood == kFollowing && other.mood == kFollowing && gap(other) < gap(creature);
  });
}

void Creatures::think(Creature& creature) {
  if (seeker_ == creature.look.number) return;
  const Catalogue& catalogue = simulation_.world.catalogue();
  const std::optional<Int3>& leader = players()[creature.bent % players().size()];
  Creature::Senses senses{leader ? &*leader : nullptr, ground_for(creature.look.breed),
                          catalogue.breed(creature.look.breed).biome == Biome::kLake,
                          catalogue.settings.block_millimetres * 256 / kUsualBlockMillimetres};
  Creature next = creature;
  const bool knows_its_way = next.think(senses);
  const auto is_held_up = [&] {
    return next.ticks_to_arrive != 0 && !next.is_unsure &&
           is_crowding(creature, next, senses.leader);
  };
  bool waits = is_held_up();
  if (waits && next.mood == Creature::Mood::kFollowing && creature.path.length == 0) {
    senses.veer = creature.look.number % 2 == 0 ? 1 : -1;
    next = creature;
    waits = !next.think(senses) || is_held_up();
  }
  if (simulation_.grid.stalled()) return;
  if (waits) {
    creature.steps_to_wander = 1;
    if (next.mood == Creature::Mood::kFollowing) creature.stand(kTicksOfWaiting);
    creature.is_unsure = false;
  } else {
    creature = next;
  }
  if (!knows_its_way && seeker_) return;
  effort_ -= kEffortOfThought;
  if (knows_its_way || !leader) return;
  seeker_ = creature.look.number;
  search_.start(creature.stance, *leader);
}

// Only some of a way is taken, since the player may have moved on by then.
void Creatures::search() {
  constexpr std::uint8_t kStepsTaken = 12;
  const auto number_of = [](const Creature& creature) { return creature.look.number; };
  const auto seeker = std::ranges::find(creatures_.items(), seeker_, number_of);
  if (seeker == creatures_.items().end()) return seeker_.reset();
  Ground ground = ground_for(seeker->look.breed);
  const std::optional<Path> path = search_.go_on(ground);
  if (simulation_.grid.stalled()) return;
  effort_ -= kEffortOfSearching;
  if (!path) return;
  seeker_.reset();
  seeker->path = {path->turns, std::min(path->length, kStepsTaken)};
  seeker->is_on_detour = path->length > kStepsTaken;
  if (path->length == 0 && seeker->mood == Creature::Mood::kFollowing)
    seeker->stand(kTicksPerSecond);
}

void Creatures::populate() {
  const bool has_herds = simulation_.world.catalogue().settings.creature_density != 0;
  if (has_herds && !arrival_) {
    next_plot_ = 0;
    plots_left_ = Herds::kPlots * players().size();
  }
  while (has_herds && (arrival_ || plots_left_ > 0) && !simulation_.grid.stalled()) {
    arrival_ ? let_member_loose() : look_for_herd();
  }
  wake_those_near();
}

void Creatures::look_for_herd() {
  const auto seat_of = [this](unsigned plot) { return plot % players().size(); };
  if (plots_left_ == 0) return;
  --plots_left_;
  while (!players()[seat_of(next_plot_)]) ++next_plot_;  // the owner is always there
  const unsigned plot = next_plot_++;
  const std::optional<Herd> herd = herds_.herd_near(players()[seat_of(plot)].value_or(Int3{}),
                                                    plot / players().size() % Herds::kPlots);
  if (!herd) return;
  herds_.note_let_loose(herd->name);
  if (std::ranges::count(all(), herd->name, &Creature::herd) == 0) arrival_ = Arrival{*herd};
}

// It looks at a few cells of a shaft. Only untouched ground will do, and no tree.
void Creatures::let_member_loose() {
  constexpr int kCellsAtOnce = 12;
  auto& [herd, member, cells_tried] = *arrival_;
  Grid& grid = simulation_.grid;
  Ground ground = ground_for(herd.breed);
  const auto [top, lowest] = herds_.shaft_of(herd, member);
  const bool likes_water = simulation_.world.catalogue().breed(herd.breed).biome == Biome::kLake;
  std::optional<Stance> stance;
  int y = top.y - cells_tried;
  for (const int end = y - kCellsAtOnce; !stance && y >= lowest && y > end; --y) {
    const Block under = grid.cube({top.x, y - 1, top.z});
    const bool is_natural = under < kNaturalTypes && !is_foliage(under) && !is_trunk(under);
    if (under != kAir && is_natural) stance = ground.stance_in({top.x, y, top.z});
  }
  if (grid.stalled()) return;
  effort_ -= kEffortOfPlot;
  cells_tried = top.y - y;
  if (!stance && y >= lowest) return;
  if (stance && (likes_water || !stance->is_afloat)) add(herd.breed, *stance, herd.name);
  cells_tried = 0;
  if (++member == herd.size) arrival_.reset();
}

// The wild herd that has been there longest goes, if none of it is awake.
bool Creatures::make_room() {
  const auto is_unmissed = [this](const Creature& creature) {
    return !creature.is_tame && !is_near_a_player(creature);
  };
  const auto first = std::ranges::find_if(all(), is_unmissed);
  if (first == all().end()) return false;
  const std::uint32_t herd = first->herd;
  creatures_.remove_if(
      [&](const Creature& other) { return other.herd == herd && is_unmissed(other); });
  return true;
}

bool Creatures::add(std::uint8_t breed, const Stance& stance, std::uint32_t herd) {
  if (creatures_.full() && !make_room()) return false;
  const auto is_taken = [this](const Creature& other) {
    return other.look.number == numbers_given_;
  };
  do {
    ++numbers_given_;
  } while (std::ranges::any_of(all(), is_taken));
  const std::uint32_t dice = hash(herd, stance.cell.x, stance.cell.z);
  Creature& creature = creatures_.grow() = {};
  creature.look.number = numbers_given_;
  creature.look.breed = breed;
  creature.look.sunk = stance.is_afloat ? Character::kWholly : 0;
  creature.heading = dice % kWays.size();
  creature.look.yaw = creature.heading * 32;
  creature.stance = stance;
  creature.dimension = simulation_.world.dimension();
  creature.herd = herd;
  creature.stand(static_cast<int>(dice >> 8 & 255));
  creature.place_feet();
  ++ticks_unkept_;
  wake_those_near();
  thinkers_left_ = 0;
  return true;
}

void Creatures::startle(const Int3& blast) {
  for (const std::uint8_t index : awake_.items()) {
    Creature& creature = creatures_[index];
    if (are_within(creature.stance.cell, blast, kEarshot)) creature.startle(blast);
  }
}

// Once there are too many tame ones, another still follows, but may be forgotten.
void Creatures::feed(std::uint16_t animal, std::uint8_t seat, const Int3& eye, unsigned reach) {
  const bool has_room = std::ranges::count(all(), true, &Creature::is_tame) < kMostTame;
  for (const std::uint8_t index : awake_.items()) {
    Creature& creature = creatures_[index];
    if (creature.look.number != animal || !are_within(creature.stance.cell, eye, reach)) continue;
    creature.feed(seat);
    creature.is_tame = creature.is_tame || has_room;
    ++revision_;
  }
}

bool Creatures::release(std::uint8_t breed, const Int3& cell, std::uint8_t seat) {
  if (std::ranges::count(all(), true, &Creature::is_tame) >= kMostTame) return false;
  if (creatures_.full() && !make_room()) {
    creatures_.remove(std::ranges::find(all(), false, &Creature::is_tame) - all().begin());
  }
  add(breed, {clamped(cell, kWorldReach - kChunkSide)}, 0);
  Creature& creature = creatures_.items().back();
  creature.feed(seat);
  creature.is_tame = creature.is_unsure = true;
  ++revision_;
  return true;
}

void Creatures::forget_wild_ones() {
  creatures_.remove_if([](const Creature& creature) { return !creature.is_tame; });
  leave_dimension();
  ++revision_;
}

}  // namespace engine
