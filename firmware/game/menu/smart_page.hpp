// The designer's page that joins what two slots of the bar hold into a smart block.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "game/menu/context.hpp"
#include "game/menu/form.hpp"

namespace game {

// An item's cells, with its own block in place of kInherit. The blast tool has none.
engine::Design cells_of(const engine::Item& item, const engine::BlockTable& types);

class SmartPage {
 public:
  explicit SmartPage(const Context& context) : context_(context) {}

  // Returns whether it is to be saved.
  bool visit(Form& form, std::string_view trouble);
  engine::Design cells(bool on) const;
  // Its design, unless the world has no room.
  std::optional<std::uint8_t> save() const;

 private:
  enum Gifts : std::uint8_t { kNothing, kSignals, kGlows, kBoth };

  void slot_row(Form& form, std::string_view label, std::uint8_t& slot) const;

  const Context& context_;
  std::uint8_t off_slot_ = 0;
  std::uint8_t on_slot_ = 1;
  bool by_signal_ = false;
  Gifts gifts_ = kNothing;
};

}  // namespace game
