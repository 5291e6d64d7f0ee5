// The pages that fill the bar from what the world has.
#pragma once

#include "game/menu/workshop.hpp"

namespace game {

class Palette {
 public:
  Palette(const Context& context, Workshop& workshop) : context_(context), workshop_(workshop) {}

  void bar_page(Form& form);

 private:
  engine::Item& held() const { return context_.play.owner().bar.held(); }

  const Context& context_;
  Workshop& workshop_;
};

}  // namespace game
