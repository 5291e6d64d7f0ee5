// The game itself, with no hardware: a state that only tick() and its controls move on. So the same
// controls give the same game, on the soft CPU or the host, however the frames and chunks come.
#pragma once

#include <cstdint>

#include "engine/play/hands.hpp"
#include "engine/play/portals.hpp"
#include "engine/play/safety_net.hpp"

namespace engine {

// It is too large for the firmware's stack.
class Play final : public GameState {
 public:
  // The world is open, and from now on saves the game's state with its chunks.
  Play(World& world, Waiter& waiter);
  Play(const Play&) = delete;
  Play& operator=(const Play&) = delete;

  // After the world has become another: takes up the state that it has, or else a new one.
  void restart();
  // Puts the player there, to go on as when the world was saved.
  void resume_at(const Camera& camera);
  // The same, but on foot.
  void teleport(const Camera& camera);

  void tick(const Keys& keys);

  Walker& player() { return physics_.player; }
  const Camera& camera() const { return physics_.player.camera(); }
  Bar& bar() { return bar_; }
  Physics& physics() { return physics_; }
  // These two count from when the player was put somewhere. The hash covers each edit since then.
  std::uint32_t ticks() const { return ticks_; }
  std::uint32_t hash() const;

  storage::Bytes write(storage::Buffer out) override;
  std::uint32_t revision() const override;

 private:
  struct Record;

  void start_afresh();
  bool is_valid();
  std::uint32_t preferences() const;

  World& world_;
  Physics physics_;
  Hands hands_{physics_};
  Portals portals_;
  SafetyNet safety_net_{world_, physics_};
  Bar bar_;
  std::uint32_t ticks_ = 0;
  std::uint32_t preferences_at_start_ = 0;
};

}  // namespace engine
