#include "engine/play/play.hpp"

#include <algorithm>

#include "engine/play/saved_blocks.hpp"

namespace engine {

// The payload of Key::game(0): docs/reference/world-format.md.
struct Play::Record {
  static constexpr std::uint32_t kMagic = SavedBlocks::kMagic;

  Play& play;
  std::uint32_t magic = 0;

  void fields(auto&& visit) {
    visit(magic, play.physics_.player.gait, play.bar_, play.portals_, play.physics_.rubble,
          play.physics_.stress);
  }
};

Play::Play(World& world, Waiter& waiter)
    : world_(world), physics_(world, waiter), portals_(world, physics_, waiter) {
  restart();
  world_.keep(*this);
}

void Play::start_afresh() {
  physics_.grid.forget_shapes();
  physics_.rubble.clear();
  physics_.stress.clear();
  physics_.particles.clear();
  physics_.blast = {};
  portals_.forget();
  bar_ = {};
  player().physique = Physique::in(world_.catalogue().settings);
  // A model in empty space is first seen from the outside, where there is nothing to stand on.
  player().gait = world_.terrain().mode == TerrainMode::kNone ? Gait::kFly : Gait::kWalk;
}

void Play::restart() {
  start_afresh();
  Record record{*this};
  if (!storage::unpack(world_.recall(), record) || record.magic != Record::kMagic || !is_valid()) {
    start_afresh();
  }
  preferences_at_start_ = preferences();
}

bool Play::is_valid() {
  return player().gait <= Gait::kGhost && bar_.valid_with(world_.catalogue().types) &&
         portals_.valid() && physics_.stress.valid() &&
         std::ranges::all_of(physics_.rubble.bodies(), [this](const Body& body) {
           return body.valid() && body.block() != kAir && world_.can_hold({}, body.contents);
         });
}

storage::Bytes Play::write(storage::Buffer out) {
  return storage::pack(Record{*this, Record::kMagic}, out);
}

std::uint32_t Play::revision() const { return preferences() - preferences_at_start_; }

// What the player can change without an edit or a move.
std::uint32_t Play::preferences() const {
  Digest digest;
  digest.add(physics_.player.gait, bar_.slot, bar_.turn);
  for (const Item& item : bar_.items) digest.add(item.form, item.block, item.design);
  return digest.value();
}

void Play::resume_at(const Camera& camera) {
  player().place(camera);
  portals_.disarm();
  safety_net_.forget();
  physics_.grid.restart_history(camera.block());
  physics_.dice = {};
  ticks_ = 0;
}

void Play::teleport(const Camera& camera) {
  resume_at(camera);
  player().gait = Gait::kWalk;
}

void Play::tick(const Keys& keys) {
  Gait& gait = player().gait;
  if (keys.has_pressed(control::kFly)) gait = gait == Gait::kFly ? Gait::kWalk : Gait::kFly;
  if (keys.has_pressed(control::kGhost)) gait = gait == Gait::kGhost ? Gait::kWalk : Gait::kGhost;
  bar_.handle(keys);

  physics_.tick();
  player().tick(keys.held, physics_.grid);
  safety_net_.tick();
  hands_.tick(keys.held, bar_);
  portals_.tick();
  ++ticks_;
}

std::uint32_t Play::hash() const {
  Digest digest = physics_.grid.history();
  physics_.add_to(digest);
  digest.add(ticks_, world_.dimension(), preferences());
  return digest.value();
}

}  // namespace engine
