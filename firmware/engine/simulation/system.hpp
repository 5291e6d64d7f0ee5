// One way in which the world changes by itself: docs/design/world-updates.md.
#pragma once

#include <cstdint>
#include <span>

#include "engine/physics/digest.hpp"
#include "engine/storage/key.hpp"

namespace engine {

class Simulation;

// Why a cell's block has changed.
enum class Cause : std::uint8_t {
  // A player's work, which is saved as edits.
  kDug,
  kPlaced,
  kTool,       // many cells at once, as by a fill or an undo. Nothing falls for it
  kAftermath,  // of what a player did, such as a block that has fallen
  // The world's own changes.
  kFlow,  // of water and lava
  kWorld,
  kQuiet,  // no system hears of it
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
  // For what has come with the world, and so was never heard of: see Rounds. They tell of each
  // custom block, and of each layer of a chunk with its first cell. Neither may use the grid.
  virtual void find(const Int3& /*cell*/, const Contents& /*contents*/) {}
  virtual void find_cubes(const Int3& /*first*/, std::span<const Block, kChunkArea> /*layer*/) {}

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
