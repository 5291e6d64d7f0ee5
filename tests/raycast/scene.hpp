// Worlds for the raycaster's tests, kept both as plain arrays and in the window's layout.
// The encoder follows docs/design/window.md and shares no code with the model or the firmware.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <vector>

#include "sim/model/raycast/raycast_model.hpp"

namespace test {

using Int3 = std::array<int, 3>;
using Real3 = std::array<double, 3>;

// Block types. Every type from kStone up is a solid cube.
enum Type : std::uint8_t { kAir, kWater, kGlass, kStairs, kPost, kWeed, kStone, kBuiltStone = 255 };

constexpr bool is_clear(std::uint8_t type) { return type == kWater || type == kGlass; }
constexpr bool is_custom(std::uint8_t type) { return type >= kStairs && type < kStone; }

// The type at a texel of a custom block. Stairs are high on their -z side, a post has a glass
// top, and a weed stands in water.
std::uint8_t cell_of_design(std::uint8_t custom, const Int3& texel);

// The block type at a position in blocks. A coarse cell takes that of its lowest corner.
using World = std::function<std::uint8_t(const Int3&)>;

// Hills with lakes, caves, custom blocks, glass, thin poles and floating specks, in many block
// types.
World rough_terrain(unsigned seed, int ground_level);

class Scene {
 public:
  static constexpr std::uint32_t kTarget = 0x8000'0000;  // where the picture goes

  // Loads `rings` rings round the chunk that holds `centre`, less `holes_percent` of their chunks.
  Scene(const World& world, const Int3& centre, unsigned rings, unsigned holes_percent = 0);

  // Aims the camera, with a field of view of 90 degrees before the zoom. Angles are in degrees.
  void look(const Real3& eye, double yaw, double pitch, sim::raycast::FrameSize size, bool native,
            double zoom = 1);

  bool loaded(unsigned ring, const Int3& block) const;
  std::uint8_t type(unsigned ring, const Int3& block) const;
  // Until it is painted, a type has these colours and a random recipe.
  static std::uint16_t colour(std::uint8_t type, bool top);
  void paint(std::uint8_t type, std::uint16_t rgb565, std::uint32_t recipe = 0);
  // The sun, or the lamp in the middle of a block.
  void place_sun(const Real3& towards);
  void place_lamp(const Int3& block, unsigned reach);
  // Every chunk is under the open sky until it is lit. With `plain`, lamps have only their red.
  using Light = std::array<unsigned, 4>;  // the levels of sky, red, green and blue
  void light(const Int3& chunk, const std::function<Light(const Int3& block)>& of, bool plain);
  // Gives the chunks of every ring one of a few pages, or one level. The pages serve as normals
  // too.
  void add_random_light(unsigned seed);
  // Lists boxes of any shape, which may be nonsense.
  void add_random_boxes(unsigned seed, unsigned count, sim::raycast::FrameSize size);

  // The pixel with this number, counted row by row, of the picture in `ram`.
  std::uint16_t pixel(std::size_t number) const {
    return ram[2 * number] | ram[2 * number + 1] << 8;
  }

  std::vector<std::uint8_t> ram;
  sim::raycast::Registers registers;

 private:
  // Empty if absent; else 4,096 types in the layout's order.
  using Chunk = std::vector<std::uint8_t>;

  void encode(unsigned place, const Chunk& chunk);
  void encode_materials(unsigned slot, const Chunk& chunk);
  void encode_designs();
  void encode_customs(unsigned slot, const Chunk& chunk);
  // Returns its descriptor. Without `lamp_words` in each four cells, it has only the sky's light.
  std::uint32_t encode_light(const std::function<Light(const Int3& cell)>& of, unsigned lamp_words);
  void put_kind(std::uint32_t node, unsigned child, unsigned kind);
  void put(std::uint32_t address, std::uint32_t value, unsigned bytes);

  std::vector<Chunk> chunks_;  // by ring, y, z and x
  std::uint32_t next_material_;
  std::uint32_t next_page_ = 33;
  std::uint32_t light_bytes_ = 0;
};

}  // namespace test
