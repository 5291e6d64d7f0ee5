#include "engine/play/play.hpp"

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
  tools_.restart();
  portals_.forget();
  players_.clear();
  players_.add(new_player());
}

void Play::restart() {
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

Player* Play::join(const Camera& camera) {
  if (players_.full()) return nullptr;
  players_.add(new_player());
  Player& guest = players().back();
  guest.walker.place(camera);
  return &guest;
}

void Play::leave(const Player& guest) {
  if (&guest != &owner()) players_.remove(&guest - players().data());
}

void Play::begin_tick(std::span<const Keys> keys, Pace pace) {
  for (unsigned n = 0; n < players_.size(); ++n) {
    players_[n].keys = n < keys.size() ? keys[n] : Keys{};
    if (n == 0) owner().keys = tools_.begin_tick(owner().keys);
    choose(players_[n]);
  }
  simulation_.owners_cell = owner().walker.feet().cell();
  pace_ = pace;
  phase_ = Phase::kWorld;
  player_ = 0;
}

void Play::begin_finishing_job() {
  tools_.hurry();
  phase_ = Phase::kJobAlone;
}

// The world moves first, and then each player has their phases.
bool Play::go_on() {
  Grid& grid = simulation_.grid;
  grid.resume();
  for (run_phase(); !grid.stalled(); run_phase()) {
    if (phase_ == Phase::kJobAlone) return true;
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
    case Phase::kWalking:
      systems_.machines.meet(player.walker);
      if (!simulation_.grid.stalled()) player.walker.tick(player.keys.held, simulation_.grid);
      break;
    case Phase::kSafetyNet: player.safety_net.tick(player.walker, simulation_); break;
    case Phase::kTools:
      if (player_ == 0) use_tools();
      break;
    case Phase::kHands:
      player.hands.tick(player.keys.held, player.walker, player.bar, systems_);
      break;
    case Phase::kPortals:
      if (!tools_.is_busy()) portals_.tick(players());
      break;
    case Phase::kJobAlone: use_tools(); break;
  }
}

void Play::move_world() {
  Grid& grid = simulation_.grid;
  if (tools_.is_busy()) return;
  if (!simulation_.tick() && pace_ == Pace::kPlayersFirst && !grid.paused()) grid.resume();
}

void Play::use_tools() {
  Grid& grid = simulation_.grid;
  tools_.tick(owner());
  if (tools_.may_wait() && pace_ == Pace::kPlayersFirst && !grid.paused()) grid.resume();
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
