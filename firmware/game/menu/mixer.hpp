// The pages that make a block type: its materials, and its colour.
#pragma once

#include <array>

#include "game/insets/insets.hpp"
#include "game/menu/workshop.hpp"

namespace game {

class Mixer {
 public:
  Mixer(const Context& context, Workshop& workshop) : context_(context), workshop_(workshop) {}

  Next page(Form& form);
  Next colour_page(Form& form);
  // Across the colour page's field, to the right and down.
  void move(Point steps);
  void add_pictures(Insets& insets) const;
  engine::BlockType draft() const;

 private:
  const Context& context_;
  Workshop& workshop_;
  std::array<engine::Share, 4> mix_{{{engine::Material::kStone, 2},
                                     {engine::Material::kLeaves, 1},
                                     {engine::Material::kSand, 0},
                                     {engine::Material::kLamp, 0}}};
  engine::Hsl colour_{20, 7, 8};
  bool is_dyed_ = false;  // in that, instead of its materials' colours
};

}  // namespace game
