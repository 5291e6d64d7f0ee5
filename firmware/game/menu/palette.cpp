#include "game/menu/palette.hpp"

#include "game/names.hpp"

namespace game {
namespace {

using namespace engine;

// Water, the plain types, and then the world's own.
Block next_type(Block type, int step, const BlockTable& types) {
  const auto is_offered = [](int other) {
    return other == blocks::kWater || (other >= kNaturalTypes && other < kBuiltInTypes) ||
           other >= kFirstOwnType;
  };
  if (step == 0) return type;
  do {
    type = cycled(type, step, types.size());
  } while (!is_offered(type));
  return type;
}

std::uint8_t next_design(std::uint8_t number, int step, const BlockTable& types) {
  if (step == 0) return number;
  do {
    number = cycled(number, step, kFirstOwnDesign + static_cast<int>(types.own_designs().size()));
  } while (number >= design::kCount && number < kFirstOwnDesign);
  return number;
}

}  // namespace

void Palette::bar_page(Form& form) {
  constexpr std::array kForms{"a cube", "a custom block", "the blast tool"};
  const BlockTable& types = context_.world.catalogue().types;
  form.title("Fill the bar");
  workshop_.slot_row(form);
  auto& [holds, block, design] = held();
  holds = cycled(holds, form.setting("Holds", Line() << kForms[static_cast<int>(holds)]),
                 kForms.size());
  block = next_type(block, form.setting("Block type", name_of_type(block)), types);
  if (const int step = form.setting("Design", name_of_design(design))) {
    design = next_design(design, step, types);
    holds = Item::Form::kCustom;
  }
  form.hints();
}

}  // namespace game
