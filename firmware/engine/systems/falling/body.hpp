// A free block: a rigid cube, which meets the grid with its corners.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "engine/physics/grid.hpp"
#include "engine/render/boxes.hpp"

namespace engine {

struct Body {
  static constexpr int kFractionBits = 14;  // of `attitude` and axes()
  static constexpr int kOne = 1 << kFractionBits;
  // Along each axis. At this speed the centre of a body is still outside what its corners meet.
  static constexpr int kFastest = kUnit * 7 / 16;
  static constexpr int kFastestSpin = kUnit * 3 / 8;

  Contents contents;  // as it was in its cell, but dry
  Position centre;
  Int3 velocity{};
  Int3 spin{};                                 // about the world's axes, in 2^-16 radians a tick
  std::array<int, 4> attitude{kOne, 0, 0, 0};  // a unit quaternion, with its real part first
  std::uint16_t age = 0;                       // in ticks, as is the next
  std::uint8_t slow_for = 0;

  struct Contact {
    Int3 cell;
    int speed = 0;        // with which it was met
    bool buried = false;  // the centre is inside it, and cannot move
  };
  // One tick of flight. Returns what it met.
  std::optional<Contact> advance(Grid& grid);

  Block block() const { return contents.custom ? contents.custom->block : contents.cube; }
  // Its own x, y and z.
  std::array<Int3, 3> axes() const;
  Box box(const BlockTable& types) const;

  bool valid() const;
  void add_to(Digest& digest) const;
  static constexpr std::size_t kStoredBytes = 73;
  void fields(auto&& visit) {
    Custom custom = contents.custom.value_or(Custom{});
    visit(contents.cube, custom.design, custom.turn, custom.block, centre, velocity.x, velocity.y,
          velocity.z, spin.x, spin.y, spin.z, attitude, age, slow_for);
    contents.custom = custom.block != kAir ? std::optional(custom) : std::nullopt;
  }
};

}  // namespace engine
