#include "engine/play/play.hpp"

#include "engine/base/square_root.hpp"
#include "engine/play/saved_blocks.hpp"

namespace engine {
namespace {

// What a player can change without an edit or a move.
std::uint32_t choices_of(const Player& player) {
  Digest digest;
  digest.add(player.walker.gait, player.bar.slot, player.bar.turn);
  for (const Item& item : player.bar.items) digest.add(item.form, item.block, item.design);
  return digest.value();
}

void choose(Player& player) {
  Gait& gait = player.walker.gait;
  const Keys& keys = player.keys;
  if (keys.has_pressed(control::kFly)) gait = gait == Gait::kFly ? Gait::kWalk : Gait::kFly;
  if (keys.has_pressed(control::kGhost)) gait = gait == Gait::kGhost ? Gait::kWalk : Gait::kGhost;
  player.bar.handle(keys);
}

}  // namespace

// The payload of Key::game(0): docs/reference/world-format.md.
struct Play::Record {
  static constexpr std::uint32_t kMagic = SavedBlocks::kMagic;

  Play& play;
  std::uint32_t magic = 0;

  void fields(auto&& visit) {
    visit(magic, play.owner().walker.gait, play.owner().bar, play.portals_, play.systems_.falling);
  }
};

Play::Play(World& world) : simulation_(world) {
  restart();
  world.keep(*this);
}

Player Play::new_player() const {
  const World& world = simulation_.world;
  Player player;
  player.walker.physique = Physique::in(world.catalogue().settings);
  // A model in empty space is first seen from the outside, where there is nothing to stand on.
  player.walker.gait = world.terrain().mode == TerrainMode::kNone ? Gait::kFly : Gait::kWalk;
  return player;
}

void Play::start_afresh() {
  simulation_.restart();
  tools_.restart(distant_owner_);
  portals_.forget();
  players_.clear();
  players_.add(new_player());
}

void Play::restart(DistantOwner& its_owner) {
  distant_owner_ = &its_owner;
  start_afresh();
}

void Play::restart() {
  distant_owner_ = nullptr;
  start_afresh();
  World& world = simulation_.world;
  Record record{*this};
  const bool makes_sense = storage::unpack(world.recall(storage::Key::game(0)), record) &&
                           record.magic == Record::kMagic && owner().walker.gait <= Gait::kGhost &&
                           owner().bar.valid_with(world.catalogue().types) && portals_.valid() &&
                           systems_.falling.valid();
  makes_sense ? systems_.falling.resume() : start_afresh();
  choices_at_start_ = choices_of(owner());
}

storage::Bytes Play::write(storage::Buffer out) {
  static_assert(Falling::kMostStoredBytes + 128 <= kMostBytes);
  return storage::pack(Record{*this, Record::kMagic}, out);
}

storage::Bytes Play::write_creatures(storage::Buffer out) {
  static_assert(Creatures::kMostStoredBytes <= kMostCreatureBytes);
  return systems_.creatures.write_record(out);
}

std::uint32_t Play::revision() const { return choices_of(players_[0]) - choices_at_start_; }

void Play::resume_at(const Camera& camera) {
  owner().walker.place(camera);
  owner().portals_armed = false;
  owner().safety_net = {};
  simulation_.grid.restart_history(camera.block());
  simulation_.dice = {};
  ticks_ = 0;
}

void Play::teleport(const Camera& camera) {
  resume_at(camera);
  owner().walker.gait = Gait::kWalk;
}

Player* Play::in_seat(std::uint8_t seat) {
  const auto found = std::ranges::find(players(), seat, &Player::seat);
  return found != players().end() ? &*found : nullptr;
}

Player* Play::join(const Camera& camera, std::uint8_t seat) {
  if (players_.full()) return nullptr;
  while (in_seat(seat) != nullptr) seat = (seat + 1) % kMostPlayers;
  players_.add(new_player());
  Player& guest = players().back();
  guest.seat = seat;
  guest.walker.place(camera);
  guest.look = guest.character();
  return &guest;
}

void Play::leave(const Player& guest) {
  if (&guest != &owner()) players_.remove(&guest - players().data());
}

void Play::release_animal(std::uint8_t breed) {
  player_ = 0;
  perform({.kind = Deed::Kind::kRelease, .subject = breed});
}

bool Play::perform_for(const Player& guest, const Deed& deed) {
  simulation_.grid.resume();
  tools_.unnoted([&] { carry_out(deed, guest.walker, guest.seat, systems_); });
  return !simulation_.grid.stalled();
}

void Play::perform(const Deed& deed) {
  if (distant_owner_ != nullptr) return distant_owner_->perform(deed);
  carry_out(deed, players_[player_].walker, players_[player_].seat, systems_);
}

// No chunk is opened for a guest who has just come from far away, and may be gone as soon.
void Play::note_players_cells() {
  simulation_.players_cells = {};
  for (const Player& player : players_.items()) {
    if (!player.has_settled()) continue;
    simulation_.players_cells[player.seat] = player.walker.feet().cell();
  }
}

void Play::begin_tick(std::span<const Keys> keys, Pace pace) {
  for (unsigned n = 0; n < players_.size(); ++n) {
    players_[n].keys = n < keys.size() ? keys[n] : Keys{};
    if (n == 0) owner().keys = tools_.begin_tick(owner().keys);
    choose(players_[n]);
    if (n != 0) players_[n].look.follow(players_[n].character());
  }
  note_players_cells();
  pace_ = pace;
  phase_ = Phase::kWorld;
  player_ = 0;
}

void Play::begin_finishing_job() {
  tools_.hurry();
  note_players_cells();
  phase_ = Phase::kJobAlone;
}

// The world moves first, and then each player has their phases.
bool Play::go_on() {
  Grid& grid = simulation_.grid;
  grid.resume();
  for (run_phase(); !grid.stalled(); run_phase()) {
    if (phase_ == Phase::kHerdsAlone) return true;
    if (phase_ == Phase::kPortals) {
      ++ticks_;
      return true;
    }
    const bool is_next_players_turn = phase_ == Phase::kHands && player_ + 1 < players_.size();
    if (is_next_players_turn) ++player_;
    phase_ =
        is_next_players_turn ? Phase::kWalking : static_cast<Phase>(static_cast<int>(phase_) + 1);
  }
  return false;
}

void Play::run_phase() {
  Player& player = players_[player_];
  switch (phase_) {
    case Phase::kWorld: move_world(); break;
    case Phase::kCreatures:
      if (distant_owner_ == nullptr && !tools_.is_busy()) systems_.creatures.go_on();
      give_way_to_players();
      break;
    case Phase::kWalking: walk(player); break;
    case Phase::kSafetyNet:
      if (!player.is_remote) player.safety_net.tick(player.walker, simulation_);
      break;
    case Phase::kTools:
      if (player_ == 0) use_tools();
      break;
    case Phase::kHands: use_hands(player); break;
    case Phase::kPortals:
      if (distant_owner_ == nullptr && !tools_.is_busy()) portals_.tick(players());
      break;
    case Phase::kJobAlone: use_tools(); break;
    case Phase::kHerdsAlone:
      if (distant_owner_ == nullptr) systems_.creatures.populate();
      break;
  }
}

void Play::give_way_to_players() {
  if (pace_ == Pace::kPlayersFirst && !simulation_.grid.paused()) simulation_.grid.resume();
}

// In a replica, all that moves by itself is the crumbs of what its player digs.
void Play::move_world() {
  if (tools_.is_busy()) return;
  distant_owner_ != nullptr ? systems_.crumbs.move() : void(simulation_.tick());
  give_way_to_players();
  if (distant_owner_ == nullptr && !simulation_.grid.stalled()) systems_.creatures.begin_tick();
}

void Play::walk(Player& player) {
  Grid& grid = simulation_.grid;
  if (player.is_remote) {
    if (player.ticks_since_jump < Player::kTicksToSettle) ++player.ticks_since_jump;
    if (player.has_settled()) systems_.machines.meet(player.walker);
    return grid.resume();
  }
  if (distant_owner_ == nullptr) {
    systems_.machines.meet(player.walker);
  } else if (player.walker.is_present()) {
    systems_.machines.make_way(player.walker);
  }
  if (!grid.stalled()) player.walker.tick(player.keys.held, grid);
}

void Play::use_tools() {
  tools_.tick(owner());
  if (tools_.may_wait()) give_way_to_players();
}

void Play::use_hands(Player& player) {
  if (player.keys.has_pressed(control::kUse)) feed_animal_aimed_at(player.walker);
  if (simulation_.grid.stalled()) return;
  player.hands.tick(player.keys.held, player.walker, player.bar, simulation_, *this);
}

void Play::feed_animal_aimed_at(const Walker& walker) {
  int nearest = walker.physique.reach();
  if (const std::optional<Aim> aim = aim_of(walker, simulation_.grid)) {
    const auto [x, y, z] = aim->cell - walker.camera().block();
    nearest = static_cast<int>(square_root(x * x + y * y + z * z));
  }
  std::optional<std::uint16_t> animal;
  for_each_character([&](const Character& character) {
    const Figure& figure = simulation_.world.catalogue().breed(character.breed).figure;
    const std::optional<int> distance = distance_to(character, figure, walker);
    if (character.is_player() || !distance || *distance > nearest) return;
    nearest = *distance;
    animal = character.number;
  });
  if (animal && !simulation_.grid.stalled())
    perform({.kind = Deed::Kind::kFeed, .subject = *animal});
}

std::uint32_t Play::hash() const {
  Digest digest = simulation_.grid.history();
  players_.add_to(digest);
  simulation_.add_to(digest);
  tools_.add_to(digest);
  digest.add(ticks_, simulation_.world.dimension());
  for (const Player& player : players_.items()) digest.add(choices_of(player));
  return digest.value();
}

}  // namespace engine
