// The pages that make a block type.
#pragma once

#include <array>

#include "game/menu/workshop.hpp"

namespace game {

class Mixer {
 public:
  Mixer(const Context& context, Workshop& workshop) : context_(context), workshop_(workshop) {}

  Next page(Form& form);
  engine::BlockType draft() const { return engine::blend(mix_); }

 private:
  const Context& context_;
  Workshop& workshop_;
  std::array<engine::Share, 4> mix_{{{engine::Material::kStone, 2},
                                     {engine::Material::kLeaves, 1},
                                     {engine::Material::kSand, 0},
                                     {engine::Material::kLamp, 0}}};
};

}  // namespace game
