// The pages that fill the bar from what the world has: by name, and from a grid of pictures.
#pragma once

#include <optional>

#include "game/insets/insets.hpp"
#include "game/menu/workshop.hpp"

namespace game {

class Palette {
 public:
  Palette(const Context& context, Workshop& workshop);

  // When either page opens. The designs are shown in the block type that is held then.
  void open();
  Next bar_page(Form& form);
  Next grid_page(Form& form) const;
  // Each tick of the grid's page: the held slot takes the item that is so far from its own.
  void move(Point steps);
  // Both pages show the grid.
  void add_pictures(Insets& insets);

 private:
  static constexpr int kColumns = 8, kRows = IconCache::kPlacesInPalette / kColumns;

  engine::Item& held() const { return context_.play.owner().bar.held(); }
  const engine::BlockTable& types() const { return context_.world.catalogue().types; }
  // The built-in items come first, then the world's own designs, and then its own types.
  int count() const;
  engine::Item item_at(int place) const;
  std::optional<int> place_of(const engine::Item& item) const;

  const Context& context_;
  Workshop& workshop_;
  engine::List<engine::Item, 128> built_in_;
  engine::Block material_ = engine::blocks::kPlanks;
  int top_row_ = 0;
};

}  // namespace game
