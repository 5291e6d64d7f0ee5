// The page that lists the worlds on the card beside the board's own, and opens one.
#pragma once

#include <array>
#include <optional>

#include "game/menu/context.hpp"
#include "game/menu/form.hpp"

namespace game {

class WorldsPage {
 public:
  explicit WorldsPage(const Context& context) : context_(context) {}

  // Reads the card.
  void open();
  void page(Form& form);

  // Whether a world has been chosen. Once the saver is not busy, enter() goes there, and returns
  // whether it could. Either way the game may be in another world afterwards.
  bool is_wanted() const { return wanted_.has_value(); }
  bool enter();

 private:
  static constexpr unsigned kPerPage = 12, kBoardsOwn = kPerPage;

  void list();
  void choose(unsigned place);

  Context context_;
  Shelf::Listing listing_;
  unsigned first_ = 0;
  std::array<engine::card::File, kPerPage> files_;
  std::optional<unsigned> wanted_;
  std::string_view complaint_;
  bool is_warned_ = false;  // that edits would be lost
};

// After the shelf has opened a world: puts the player there, with its preferences.
void arrive_in_world(const Context& context);

}  // namespace game
