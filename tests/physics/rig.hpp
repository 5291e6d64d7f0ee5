// The game on the host, with a floor to play on.
#pragma once

#include <functional>
#include <map>
#include <memory>

#include "engine/play/play.hpp"
#include "tests/engine/building.hpp"

namespace test {

using namespace engine;

// Its cells and cameras count from `origin`.
class Rig {
 public:
  static constexpr int kFloor = 40;  // the stone at y = -1 reaches this far each way
  // About what the Tang Nano 20K has for its world.
  static constexpr std::size_t kSmallBytes = 7 << 20;

  // Empty space with a floor.
  explicit Rig(const Int3& origin = {}, const WorldSettings& space = WorldSettings::empty_space(),
               std::size_t bytes = World::kUsualBytes);
  explicit Rig(FlashBytes flash, const Int3& origin = {}, std::size_t bytes = World::kUsualBytes);

  void step_world() { builder_.step(); }
  // Runs a piece of a tick again and again, until the grid does not stall.
  auto attempt(auto piece) {
    Grid& grid = play_->simulation().grid;
    for (;; step_world(), ++attempts_stalled) {
      grid.resume();
      if (auto result = piece(grid); !grid.stalled()) return result;
    }
  }
  Body* loosen(const Int3& cell);

  // The systems hear of this one.
  void change(const Int3& cell, const Contents& contents, Cause cause = Cause::kTool);
  // Looks at more chunks than can be open.
  void close_chunks();

  // These disturb nothing.
  void set(const Int3& cell, const Contents& contents) { builder_.set(origin_ + cell, contents); }
  void fill(const Int3& low, const Int3& high, Block block);
  Contents get(const Int3& cell) { return builder_.get(origin_ + cell); }
  Block type_at(const Int3& cell) { return type_of(get(cell).cube); }
  // The blocks of each type in the cells from `low` to `high`, and those that are moving.
  std::map<Block, int> census(const Int3& low, const Int3& high);

  // In blocks and degrees.
  void stand(double x, double y, double z, double yaw = 0, double pitch = 0);
  Vector<double> feet() const;
  void hold(Controls controls, int ticks = 1);
  void tick(std::span<const Keys> keys);
  // As a ghost, from two blocks along `from` the cell's middle. The player ends out of the way.
  void use(Controls controls, const Int3& cell, const Int3& from = {0, 0, 1});
  // Returns how many ticks that took.
  int run_until_calm();
  // The same, until no update is waiting either.
  int run_until_still();

  const FlashBytes& flash() const { return builder_.world->flash_bytes; }
  Builder& builder() { return builder_; }
  engine::World& world() { return builder_.manager; }
  Play& play() { return *play_; }
  std::span<const Body> bodies() { return play_->systems().falling.bodies(); }
  std::span<const Piece> pieces() { return play_->systems().falling.pieces(); }
  FlashBytes save();

  int attempts_stalled = 0;
  int stalls = 0;  // of ticks
  std::function<void()> at_each_stall = [] {};

 private:
  int eye() const { return play_->owner().walker.physique.eye(); }

  Int3 origin_;
  Builder builder_;
  Keypad keypad_;
  std::unique_ptr<Play> play_;
};

}  // namespace test
