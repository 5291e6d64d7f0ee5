// Blocks that have come loose together, and move as one rigid body.
//
// It either drops, in line with the grid, or topples about one of its edges. A quarter turn brings
// it in line again. So it needs no search for contacts: each block looks at one cell.
#pragma once

#include <cstdint>
#include <span>

#include "engine/base/list.hpp"
#include "engine/physics/digest.hpp"
#include "engine/render/boxes.hpp"

namespace engine {

// A box of a piece's looks, in texels from its origin.
struct Slab {
  Int3 low;
  Int3 high;
  std::uint32_t top = 0;  // 0xRRGGBB
  std::uint32_t side = 0;
  std::uint32_t texture = 0;
  bool glows = false;
  bool is_leafy = false;
};
using Slabs = List<Slab, 48>;

struct Piece {
  static constexpr std::uint16_t kMostParts = 256;
  static constexpr int kFastestDrop = kUnit * 3 / 4;
  static constexpr std::uint16_t kTicksToWither = 3 * kTicksPerSecond;

  enum class Stage : std::uint8_t {
    kLeaving,  // the grid
    kDropping,
    kToppling,
    kLanding,    // its parts go back into the grid
    kWithering,  // only its leaves are left, which are mere looks
  };

  struct Part {
    static constexpr std::size_t kStoredBytes = 15;

    Contents contents;
    Vector<std::int16_t> at;  // its cell, from the origin
    bool is_struck = false;   // by what stops the piece. In landing: so hard that it breaks off

    Int3 cell() const { return {at.x, at.y, at.z}; }
    void move_to(const Int3& cell);
    Block block() const { return contents.custom ? contents.custom->block : contents.cube; }
    void fields(auto&& visit) {
      Custom custom = contents.custom.value_or(Custom{});
      visit(at.x, at.y, at.z, is_struck, contents.cube, custom.design, custom.turn, custom.block,
            custom.coat);
      contents.custom = custom.block != kAir ? std::optional(custom) : std::nullopt;
    }
  };

  // Where its parts are when it has toppled by some angle.
  class Pose {
   public:
    Pose(const Piece& piece, Angle angle);
    // Each is from the origin's corner, in 1 / kUnit block.
    Int3 centre_of(const Part& part) const;
    // `point` is in texels.
    Int3 turned(const Int3& point) const;

   private:
    Int3 way_;
    int sine_, cosine_;  // in 1 / kTexel
  };

  // Makes the corner of this cell, counted from the origin, the origin.
  void move_origin(const Int3& cell);
  // About the edge through the origin, keeping the angular momentum of its drop.
  void begin_toppling(unsigned face);
  // The speed that toppling has in the next tick.
  Angle next_turn() const;
  // When it has toppled all the way: it drops on, with the speed that its middle has.
  void lie_down();
  // The speed of a part, in 1 / kUnit block a tick.
  int speed_of(const Part& part) const;
  // From the origin's corner, in half blocks, times the number of parts.
  Int3 moment() const;

  std::size_t boxes(std::span<Box> room) const;
  void add_to(Digest& digest) const;
  bool valid() const;
  void fields(auto&& visit) {
    visit(stage, origin.x, origin.y, origin.z, height, speed, angle, towards, topples, age,
          is_tree);
    parts.fields(visit, [&](Part& part) { part.fields(visit); });
  }

  Stage stage = Stage::kLeaving;
  Int3 origin;                        // a cell
  int height = 0;                     // above its cells, which it has found to be free
  int speed = 0;                      // downwards, or in toppling in Angles a tick
  Angle angle = 0;                    // by which it has toppled
  std::uint8_t towards = kFirstSide;  // that face
  std::uint8_t topples = 0;           // that it has begun
  std::uint16_t age = 0;              // in ticks, or since it began to wither
  bool is_tree = false;  // which topples whatever it lands on, and crashes through leaves
  List<Part, kMostParts> parts;
  Slabs slabs;  // these are not saved
};

}  // namespace engine
