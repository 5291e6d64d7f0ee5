// One way in which the world changes by itself: docs/design/world-updates.md.
#pragma once

#include <cstdint>

#include "engine/physics/digest.hpp"
#include "engine/storage/key.hpp"

namespace engine {

class Simulation;

// Why a cell's block has changed. All but the last are a player's work, and are saved as edits.
enum class Cause : std::uint8_t {
  kDug,
  kPlaced,
  kAftermath,  // of what a player did, such as a block that has fallen
  kWorld,
};

struct Changed {
  Int3 cell;
  Contents before;
  Contents after;
  Cause cause = Cause::kWorld;
};

// Its constructor defines its planes, its kinds of update and its columns of entities. Of the rest
// it overrides only what it needs.
class System {
 public:
  System(const System&) = delete;
  System& operator=(const System&) = delete;

  // For another world: forgets all that it holds.
  virtual void reset() {}
  // Once in each tick, before the block updates. If it stalls the grid it is called again, and goes
  // on from where it was.
  virtual void move() {}
  // After any change to a block. It may schedule updates, and must not use the grid.
  virtual void hear(const Changed& /*changed*/) {}

  // The players go to another dimension only when every system is ready, and then it is told.
  virtual bool is_ready_to_leave() const { return true; }
  virtual void leave_dimension() {}

  // Whatever it holds that later ticks depend on, but for its planes and updates.
  virtual void add_to(Digest& /*digest*/) const {}
  // The same, to be saved with the chunks. Returns the part of `out` that it filled. The
  // systems share Simulation::kBytesForSystems.
  virtual storage::Bytes write(storage::Buffer /*out*/) { return {}; }
  // After reset(), if it wrote anything. The bytes may have been damaged since.
  virtual void read(storage::Bytes /*bytes*/) {}

  // World files store it, so no other system may ever have it. Its kinds of update are numbered
  // from eight times this.
  const std::uint8_t number;

 protected:
  // Joins the simulation, after the systems that are there already.
  System(Simulation& simulation, std::uint8_t own_number);
  ~System() = default;

  std::uint8_t update_number(std::uint8_t within) const { return 8 * number + within; }
};

}  // namespace engine
