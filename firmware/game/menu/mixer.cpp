#include "game/menu/mixer.hpp"

#include <algorithm>

namespace game {
namespace {

using namespace engine;

constexpr int kHeaviestShare = 9;
constexpr Point kFieldCorner{20, 168};

// As in "#26a0d9".
Line name_of_colour(std::uint32_t rgb) {
  return Line() << "#" << std::string_view((Line() << Line::Hex{rgb}).padded().data() + 2, 6);
}

}  // namespace

Next Mixer::page(Form& form) {
  form.title("Mix a block type");
  for (auto& [material, weight] : mix_) {
    material =
        cycled(material, form.setting("Material", Line() << info_of(material).name), kMaterials);
    weight = std::clamp(weight + form.setting("  Parts", Line() << weight), 0, kHeaviestShare);
  }
  const bool saves = form.action("Save it");
  form.begin_extras();
  const bool dyes = form.action(
      (Line() << "Colour: "
              << (is_dyed_ ? name_of_colour(colour_.rgb()).text() : "the materials' own"))
          .text());
  form.note(workshop_.trouble());
  form.hints();
  if (dyes) {
    is_dyed_ = true;
    return Page::kColour;
  }
  if (!saves) return {};
  if (std::ranges::max(mix_, {}, &Share::weight).weight == 0) {
    return workshop_.offer({}, "A mix needs at least one part.");
  }
  const std::optional<Block> type = context_.world.add(draft());
  return workshop_.offer(type ? std::optional(Item{Item::Form::kCube, *type}) : std::nullopt,
                         "The world has no room for more types.");
}

Next Mixer::colour_page(Form& form) {
  auto& [hue, saturation, lightness] = colour_;
  form.title((Line() << "Pick a colour: " << name_of_colour(colour_.rgb()).text()).text());
  const int rightwards = form.setting("Hue", Line() << hue * 360 / Hsl::kHues);
  const int upwards = form.setting("Lightness", Line() << lightness * 100 / Hsl::kWhite << "%");
  move({rightwards, -upwards});
  const int more =
      form.setting("Saturation", Line() << saturation * 100 / Hsl::kFullSaturation << "%");
  saturation = std::clamp(saturation + more, 0, Hsl::kFullSaturation);
  const bool takes = form.action("Use this colour");
  const bool leaves = form.action("Use the materials' own");
  form.note("The mouse moves the mark too");
  form.hints();
  if (leaves) is_dyed_ = false;
  return takes || leaves ? Next(Page::kMixer) : std::nullopt;
}

void Mixer::move(Point steps) {
  colour_.hue = cycled(colour_.hue, steps.x % Hsl::kHues, Hsl::kHues);
  colour_.lightness = std::clamp(colour_.lightness - steps.y, 0, Hsl::kWhite);
}

void Mixer::add_pictures(Insets& insets) const { insets.add_colour_field(kFieldCorner, colour_); }

BlockType Mixer::draft() const {
  BlockType type = blend(mix_);
  if (is_dyed_) type.top = type.side = colour_.rgb();
  return type;
}

}  // namespace game
