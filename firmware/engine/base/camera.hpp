// The camera: where it is, how it flies, and the rays that it casts.
#pragma once

#include <cstdint>

#include "engine/base/vector.hpp"

namespace engine {

// An angle in 2^-32 of a turn, so that it wraps by itself.
using Angle = std::int32_t;
inline constexpr Angle kQuarterTurn = 1 << 30;
consteval Angle degrees(int count) {
  return static_cast<Angle>(std::int64_t{count} * kQuarterTurn / 90);
}

// In units of 2^-30, good to 2^-27 and exact at multiples of a quarter turn.
int sine(Angle angle);
int cosine(Angle angle);

inline constexpr int kPositionFractionBits = 16;
inline constexpr std::int64_t kOneBlock = 1 << kPositionFractionBits;

inline constexpr unsigned kTicksPerSecond = 60;
inline constexpr int kBlocksPerSecond = 20;  // four times that with kFast

// What the player holds down: any of these bits.
using Controls = std::uint64_t;
namespace control {
inline constexpr Controls kForward = 1 << 0;  // these four move on the level
inline constexpr Controls kBack = 1 << 1;
inline constexpr Controls kLeft = 1 << 2;
inline constexpr Controls kRight = 1 << 3;
inline constexpr Controls kJump = 1 << 4;  // a flying camera rises
inline constexpr Controls kSink = 1 << 5;
inline constexpr Controls kFast = 1 << 6;
inline constexpr Controls kTurnLeft = 1 << 7;
inline constexpr Controls kTurnRight = 1 << 8;
inline constexpr Controls kLookUp = 1 << 9;
inline constexpr Controls kLookDown = 1 << 10;
// The rest are not for the camera.
inline constexpr Controls kDig = 1 << 11;
inline constexpr Controls kPlace = 1 << 12;
inline constexpr Controls kFly = 1 << 13;  // these act once, when they are pressed
inline constexpr Controls kGhost = 1 << 14;
inline constexpr Controls kMenu = 1 << 15;
inline constexpr Controls kPrevious = 1 << 16;  // slot of the bar
inline constexpr Controls kNext = 1 << 17;
inline constexpr Controls kRotate = 1 << 18;
inline constexpr int kSlots = 9;
constexpr Controls slot(int number) { return Controls{1} << (19 + number); }  // from 0
inline constexpr Controls kClose = slot(kSlots);  // the menu, from whichever page, or a tool
inline constexpr Controls kUse = kClose << 1;     // a lever, a door or the like
// A builder's tools.
inline constexpr Controls kUndo = kUse << 1;
inline constexpr Controls kRedo = kUndo << 1;
inline constexpr Controls kPick = kRedo << 1;
inline constexpr Controls kMark = kPick << 1;
inline constexpr Controls kFill = kMark << 1;
inline constexpr Controls kHollow = kFill << 1;
inline constexpr Controls kReplace = kHollow << 1;
inline constexpr Controls kClear = kReplace << 1;
inline constexpr Controls kCopy = kClear << 1;
inline constexpr Controls kMirror = kCopy << 1;
inline constexpr Controls kPaste = kMirror << 1;
inline constexpr Controls kPaint = kPaste << 1;  // for as long as it is held
inline constexpr Controls kDecorate = kPaint << 1;
inline constexpr Controls kCollapseOff = kDecorate << 1;
inline constexpr Controls kCollapseOn = kCollapseOff << 1;
inline constexpr Controls kTools = kCollapseOn << 1;  // these two open a page of the menu
inline constexpr Controls kPalette = kTools << 1;

// 1, -1, or 0 if both or neither are held.
constexpr int axis(Controls held, Controls positive, Controls negative) {
  return ((held & positive) != 0 ? 1 : 0) - ((held & negative) != 0 ? 1 : 0);
}
}  // namespace control

// The direction of pixel (x, y) is corner + x * right + y * down, in units of 2^-30.
struct Rays {
  Int3 corner;
  Int3 right;
  Int3 down;
};

// Unit vectors, in 2^-30.
struct Basis {
  Int3 forward;
  Int3 right;
  Int3 down;
};

struct Camera {
  Vector<std::int64_t> position;  // in 1 / kOneBlock
  Angle yaw = 0;                  // 0 looks along -z, and a quarter turn along +x
  Angle pitch = 0;                // positive looks up; a quarter turn at most

  friend bool operator==(const Camera&, const Camera&) = default;

  // The block that the eye is in.
  Int3 block() const;
  // Brings the position back inside the world, and the pitch within its range.
  void confine();
  void turn(Angle rightwards, Angle upwards);
  // One tick of flight, which passes through anything.
  void fly(Controls controls);
  Basis basis() const;
  // Through the middles of square pixels, with 90 degrees across the longer side. The ray
  // through the middle of the picture has length 1.
  Rays rays(int width, int height) const;
};

// Puts the player's eye somewhere. They hover there until they move, and then walk.
struct Teleport {
  Camera camera;
  bool above_surface = false;  // y counts from the top of the highest block at (x, z)

  friend bool operator==(const Teleport&, const Teleport&) = default;
  void fields(auto&& visit) {
    auto& [x, y, z] = camera.position;
    visit(x, y, z, camera.yaw, camera.pitch, above_surface);
  }
};

}  // namespace engine
