// All that a small voxel program needs: docs/reference/sdk.md. Nothing has to be set up.
#pragma once

#include <cstdint>
#include <optional>

#include "engine/base/vector.hpp"
#include "engine/content/blocks.hpp"
#include "gen/palette.hpp"
#include "gen/regs.hpp"

namespace voxel {

// The world.

// kAir, or one of kGrass, kStone, kBrick, kGlass, kGold and so on.
using engine::Block;
using engine::kAir;
using namespace engine::blocks;

// {x, y, z}, with y up.
using Cell = engine::Int3;
// The world's corners. It begins as air, and beyond them it stays so.
inline constexpr Cell kLowest{-112, -16, -112}, kHighest{111, 95, 111};

void set_block(Cell cell, Block block);
// The box with these opposite corners, and them too.
void fill(Cell corner, Cell opposite, Block block);
Block block_at(Cell cell);
// A plain block of the colour 0xRRGGBB. Past kMostColours, it is the nearest of those made so far.
inline constexpr int kMostColours = 64;
Block coloured(std::uint32_t rgb);

// The picture.

// In blocks and degrees. Yaw 0 looks along -z and 90 along +x, and a positive pitch looks up.
struct Camera {
  float x = 0, y = 0, z = 0;
  float yaw = 0, pitch = 0;

  // On the level, whatever the pitch.
  void move(float ahead, float rightwards = 0);
  // The one that the eye is in.
  Cell cell() const;
  // The first block in the middle of the picture, within that many blocks.
  std::optional<Cell> aimed_at(int reach) const;
};

// Draws a frame, for the display's next refresh. So a loop round it runs at most 60 times a second.
// An eye outside the world is taken to be at its edge.
void draw(const Camera& camera);
// Moves the sun. It is 9:30 at first.
void set_time(int hour, int minute);

// Input, as it was when the last draw() ended.

enum Button : std::uint8_t {
  kFire1 = regs::system::kButtonsFire1.mask,
  kFire2 = regs::system::kButtonsFire2.mask,
  kUp = regs::system::kButtonsUp.mask,
  kDown = regs::system::kButtonsDown.mask,
  kLeft = regs::system::kButtonsLeft.mask,
  kRight = regs::system::kButtonsRight.mask,
};
bool held(Button button);
// It is held, and was not in the frame before.
bool pressed(Button button);
// Since the first frame ended.
float seconds();

// Text, in 100 columns and 60 rows over the picture. It stays until it is replaced.

// As printf(). A line feed goes on in the same column of the next row.
[[gnu::format(printf, 3, 4)]] void print(int column, int row, const char* format, ...);
void set_text_colours(palette::Colour ink, palette::Colour paper = palette::kTransparent);
void clear_text();

}  // namespace voxel
