// The designer, and what it shares with the other pages that fill the bar.
#pragma once

#include <string_view>

#include "game/menu/context.hpp"
#include "game/menu/form.hpp"
#include "game/menu/smart_page.hpp"

namespace game {

class Workshop {
 public:
  explicit Workshop(const Context& context) : context_(context) {}

  // For another world, which lacks this one's block types.
  void forget() { design_ = {}; }
  void turn(engine::Angle rightwards, engine::Angle upwards) { orbit_.turn(rightwards, upwards); }
  // Each tick, while one of its pages is open. The cells are edited with the game's own controls.
  void tick(Page page, const engine::Keys& keys);

  Next designer_page(Form& form);
  void cells_page(Form& form) const;
  Next smart_page(Form& form);
  // After a mix or a design has been saved: asks whether it is to take a slot.
  Next offer_page(Form& form);

  // Goes to that page, or without an item makes `otherwise` the trouble.
  Next offer(const std::optional<engine::Item>& item, std::string_view otherwise);
  std::string_view trouble() const { return trouble_; }
  void slot_row(Form& form) const;

  // `draft` is the mixer's.
  Exhibit exhibit(Page page, const engine::BlockType& draft) const;

 private:
  engine::Item& held() const { return context_.play.owner().bar.held(); }
  engine::Design shape_of(const engine::Item& item) const {
    return cells_of(item, context_.world.catalogue().types);
  }
  void edit_cells(const engine::Keys& keys);
  Next save_design();
  Next bring_to_life();

  const Context& context_;
  SmartPage smart_{context_};
  engine::Design design_;
  engine::Item saved_;
  engine::Int3 cursor_{3, 0, 4};
  engine::Camera orbit_{{}, engine::degrees(-25), engine::degrees(-30)};
  unsigned ticks_ = 0;  // since the cursor moved
  std::string_view trouble_;
};

}  // namespace game
