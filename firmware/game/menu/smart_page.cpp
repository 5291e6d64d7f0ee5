#include "game/menu/smart_page.hpp"

#include <algorithm>
#include <array>

#include "engine/content/machines.hpp"
#include "engine/world/smart_designs.hpp"
#include "game/names.hpp"

namespace game {

engine::Design cells_of(const engine::Item& item, const engine::BlockTable& types) {
  using namespace engine;
  if (item.form == Item::Form::kBlast) return {};
  const bool is_custom = item.form == Item::Form::kCustom;
  Design shape =
      types.design(is_custom ? item.design : design_of_type(item.block).value_or(design::kCube));
  std::ranges::replace(shape.cells, Design::kInherit, item.block);
  shape.smart = {};
  return shape;
}

void SmartPage::slot_row(Form& form, std::string_view label, std::uint8_t& slot) const {
  const engine::Item& item = context_.play.owner().bar.items[slot];
  Line value;
  value << slot + 1 << " ";
  value << (item.form == engine::Item::Form::kBlast ? Line() << "nothing" : name_of(item)).text();
  slot = cycled(slot, form.setting(label, value), engine::control::kSlots);
}

bool SmartPage::visit(Form& form, std::string_view trouble) {
  constexpr std::array kGifts{"nothing", "a signal", "light", "a signal and light"};
  form.title("Make a smart block");
  slot_row(form, "While off, slot", off_slot_);
  slot_row(form, "While on, slot", on_slot_);
  if (form.setting("Switched by", Line() << (by_signal_ ? "a signal" : "use")) != 0) {
    by_signal_ = !by_signal_;
  }
  gifts_ = cycled(gifts_, form.setting("Gives", Line() << kGifts[gifts_]), kGifts.size());
  const bool saves = form.action("Save it");
  form.note(trouble);
  form.hints();
  return saves;
}

engine::Design SmartPage::cells(bool on) const {
  return cells_of(context_.play.owner().bar.items[on ? on_slot_ : off_slot_],
                  context_.world.catalogue().types);
}

std::optional<std::uint8_t> SmartPage::save() const {
  using enum engine::Smart::Trigger;
  return engine::add_smart_design(context_.world,
                                  {cells(false), cells(true), by_signal_ ? kSignal : kUse,
                                   (gifts_ & kSignals) != 0, (gifts_ & kGlows) != 0});
}

}  // namespace game
