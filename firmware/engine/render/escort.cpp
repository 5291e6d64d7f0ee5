#include "engine/render/escort.hpp"

#include "engine/base/noise.hpp"
#include "engine/render/recipes.hpp"

namespace engine {

void place_escort(const Camera& camera, std::uint32_t tick, std::span<Box> boxes) {
  constexpr int kHalfBlock = kOneBlock / 2;
  const Basis view = camera.basis();
  const auto turn = static_cast<Angle>(tick << 24);
  const Basis tumbled = Camera{{}, turn, turn / 2}.basis();
  const BlockType cobble = built_in_type(blocks::kCobble);
  const Box plain{.centre = {},
                  .half_size = {kHalfBlock, kHalfBlock, kHalfBlock},
                  .axes = {tumbled.right, tumbled.down, tumbled.forward},
                  .top = cobble.top,
                  .side = cobble.side,
                  .texture = texture_of(cobble)};
  for (std::uint32_t number = 0; Box& box : boxes) {
    // In 1/128 block.
    const std::uint32_t dice = scramble(++number);
    const int blocks = 6 + static_cast<int>(dice & 15), ahead = 128 * blocks;
    const int right = (static_cast<int>(dice >> 8 & 255) - 128) * blocks * 7 / 8;
    const int down = (static_cast<int>(dice >> 16 & 255) - 128) * blocks / 2;
    const auto along = [&](int Int3::* axis) {
      return ((view.forward.*axis >> 14) * ahead + (view.right.*axis >> 14) * right +
              (view.down.*axis >> 14) * down) >>
             7;
    };
    box = plain;
    box.centre = {camera.position.x + along(&Int3::x), camera.position.y + along(&Int3::y),
                  camera.position.z + along(&Int3::z)};
  }
}

Int3 cell_of_escort(const Camera& camera, int animal) {
  const Basis level = Camera{camera.position, camera.yaw, 0}.basis();
  const int ahead = 6 + animal / 6 * 2, aside = animal % 6 * 2 - 5;
  const Int3 eye = camera.block();
  const auto along = [&](auto axis) {
    return (ahead * (level.forward.*axis >> 10) + aside * (level.right.*axis >> 10)) >> 20;
  };
  return {eye.x + along(&Int3::x), eye.y, eye.z + along(&Int3::z)};
}

}  // namespace engine
