#include "game/menu/mixer.hpp"

#include <algorithm>

namespace game {
namespace {

using namespace engine;

constexpr int kHeaviestShare = 9;

}  // namespace

Next Mixer::page(Form& form) {
  form.title("Mix a block type");
  for (auto& [material, weight] : mix_) {
    material =
        cycled(material, form.setting("Material", Line() << info_of(material).name), kMaterials);
    weight = std::clamp(weight + form.setting("  Parts", Line() << weight), 0, kHeaviestShare);
  }
  const bool saves = form.action("Save it");
  form.note(workshop_.trouble());
  form.hints();
  if (!saves) return {};
  if (std::ranges::max(mix_, {}, &Share::weight).weight == 0) {
    return workshop_.offer({}, "A mix needs at least one part.");
  }
  const std::optional<Block> type = context_.world.add(blend(mix_));
  return workshop_.offer(type ? std::optional(Item{Item::Form::kCube, *type}) : std::nullopt,
                         "The world has no room for more types.");
}

}  // namespace game
