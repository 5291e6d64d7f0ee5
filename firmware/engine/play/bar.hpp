// The bar of blocks and tools that the player chooses from.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "engine/content/block_table.hpp"
#include "engine/content/designs.hpp"
#include "engine/play/keypad.hpp"

namespace engine {

struct Item {
  enum class Form : std::uint8_t { kCube, kCustom, kBlast };

  Form form = Form::kCube;
  Block block = blocks::kBrick;  // a type, with no flags
  std::uint8_t design = 0;

  bool valid_with(const BlockTable& types) const {
    return form <= Form::kBlast && block != kAir && block < types.size() &&
           design < kFirstOwnDesign + types.own_designs().size();
  }
  friend bool operator==(const Item&, const Item&) = default;
  void fields(auto&& visit) { visit(form, block, design); }
};

struct Bar {
  using enum Item::Form;

  std::array<Item, control::kSlots> items{{{kCube, blocks::kBrick},
                                           {kCube, blocks::kStone},
                                           {kCube, blocks::kPlanks},
                                           {kCube, blocks::kGlass},
                                           {kCube, blocks::kLamp},
                                           {kCustom, blocks::kPlanks, design::kStairs},
                                           {kCube, blocks::kRed},
                                           {kCube, blocks::kPortal},
                                           {kBlast}}};
  std::uint8_t slot = 0;
  std::uint8_t turn = 0;  // of the custom blocks that are placed

  Item& held() { return items[slot]; }
  const Item& held() const { return items[slot]; }

  void handle(const Keys& keys) {
    using namespace control;
    slot = (slot + kSlots + axis(keys.pressed, kNext, kPrevious)) % kSlots;
    for (std::uint8_t number = 0; number < kSlots; ++number) {
      if (keys.has_pressed(control::slot(number))) slot = number;
    }
    if (keys.has_pressed(kRotate)) turn = (turn + 1) % 4;
  }

  bool valid_with(const BlockTable& types) const {
    return slot < items.size() && turn < 4 &&
           std::ranges::all_of(items, [&](const Item& item) { return item.valid_with(types); });
  }
  friend bool operator==(const Bar&, const Bar&) = default;
  void fields(auto&& visit) { visit(items, slot, turn); }
};

}  // namespace engine
