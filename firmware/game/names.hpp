// What the player's things are called on the screen.
#pragma once

#include <array>
#include <string_view>

#include "engine/physics/walker.hpp"
#include "engine/play/bar.hpp"
#include "game/line.hpp"

namespace game {

inline std::string_view name_of(engine::Gait gait) {
  constexpr std::array kNames{"walking", "flying", "ghost"};
  return kNames[static_cast<int>(gait)];
}

// A world's own are numbered from 1.
inline Line name_of_type(engine::Block type) {
  if (type < engine::kFirstOwnType) return Line() << engine::built_in_name(type);
  return Line() << "mix " << type - engine::kFirstOwnType + 1;
}

inline Line name_of_design(std::uint8_t design) {
  if (design < engine::kFirstOwnDesign) return Line() << engine::design_name(design);
  return Line() << "design " << design - engine::kFirstOwnDesign + 1;
}

inline Line name_of_size(const engine::Int3& size) {
  return Line() << size.x << " x " << size.y << " x " << size.z;
}

inline Line name_of(const engine::Item& item) {
  using enum engine::Item::Form;
  if (item.form == kBlast) return Line() << "blast";
  return item.form == kCube ? name_of_type(item.block) : name_of_design(item.design);
}

}  // namespace game
