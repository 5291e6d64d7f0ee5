#include "game/menu/palette.hpp"

#include <algorithm>

#include "engine/content/machines.hpp"
#include "engine/render/icon.hpp"
#include "game/names.hpp"

namespace game {
namespace {

using namespace engine;

constexpr Point kGridCorner{16, 160};
constexpr int kGridPitch = 40;

Block next_type(Block type, int step, const BlockTable& types) {
  if (step == 0) return type;
  do {
    type = cycled(type, step, types.size());
  } while (!is_offered_type(type));
  return type;
}

static_assert(design::kCount == kFirstOwnDesign, "no number between them needs skipping");

std::uint8_t next_design(std::uint8_t number, int step, const BlockTable& types) {
  if (step == 0) return number;
  do {
    number = cycled(number, step, kFirstOwnDesign + static_cast<int>(types.own_designs().size()));
  } while (!is_offered_design(number));
  return number;
}

// What a design is made of whatever is held, or air if it suits any material.
Block usual_type_of(std::uint8_t number) {
  using namespace design;
  switch (number) {
    case kSapling:
    case kTuft:
    case kBush:
    case kReeds:
    case kVine: return blocks::kLeaves;
    case kFlower:
    case kMushroom: return blocks::kRed;
    case kTorch:
    case kWallTorch:
    case kLantern: return blocks::kLamp;
    default: return kAir;
  }
}

}  // namespace

// A machine is there as a type. A fence, a wall or a pane is there once, since it finds its own
// arms.
Palette::Palette(const Context& context, Workshop& workshop)
    : context_(context), workshop_(workshop) {
  for (Block type = 1; type < kBuiltInTypes; ++type) {
    if (is_offered_type(type)) built_in_.add({Item::Form::kCube, type});
  }
  built_in_.add({Item::Form::kBlast});
  for (std::uint8_t number = 0; number < design::kCount; ++number) {
    constexpr int kStraight = 2;
    const bool is_other_arms =
        is_post(number) && (number - design::kFence) % design::kArmSets != kStraight;
    if (is_offered_design(number) && !type_of_design(number) && !is_other_arms) {
      built_in_.add({Item::Form::kCustom, usual_type_of(number), number});
    }
  }
}

void Palette::open() {
  const Block type = held().block;
  if (types().kind_of(type) == Kind::kSolid && !design_of_type(type)) material_ = type;
  if (material_ >= types().size()) material_ = blocks::kPlanks;
}

int Palette::count() const {
  return built_in_.size() + static_cast<int>(types().own_designs().size()) + types().size() -
         kFirstOwnType;
}

Item Palette::item_at(int place) const {
  if (place < built_in_.size()) {
    Item item = built_in_[place];
    const bool takes_foliage = item.form == Item::Form::kCustom && item.block == blocks::kLeaves;
    if (item.block == kAir || (takes_foliage && is_foliage(material_))) item.block = material_;
    return item;
  }
  const int own = place - built_in_.size(),
            designs = static_cast<int>(types().own_designs().size());
  if (own >= designs) return {Item::Form::kCube, static_cast<Block>(kFirstOwnType + own - designs)};
  // Its block stands for it in the distance.
  const auto& cells = types().own_designs()[own].cells;
  const auto* const first = std::ranges::find_if(cells, [](Block block) { return block != kAir; });
  const bool has_own = first != cells.end() && *first != Design::kInherit;
  return {Item::Form::kCustom, has_own ? *first : material_,
          static_cast<std::uint8_t>(kFirstOwnDesign + own)};
}

std::optional<int> Palette::place_of(const Item& item) const {
  using enum Item::Form;
  if (item.form == kCube && item.block >= kFirstOwnType)
    return count() - (types().size() - item.block);
  if (item.form == kCustom && item.design >= kFirstOwnDesign)
    return built_in_.size() + item.design - kFirstOwnDesign;
  const auto items = built_in_.items();
  const auto found = std::ranges::find_if(items, [&](const Item& other) {
    return other.form == item.form && (item.form != kCube || other.block == item.block) &&
           (item.form != kCustom || other.design == item.design);
  });
  return found != items.end() ? std::optional<int>(found - items.begin()) : std::nullopt;
}

Next Palette::bar_page(Form& form) {
  constexpr std::array kForms{"a cube", "a custom block", "the blast tool"};
  form.title("Fill the bar");
  workshop_.slot_row(form);
  auto& [holds, block, design] = held();
  holds = cycled(holds, form.setting("Holds", Line() << kForms[static_cast<int>(holds)]),
                 kForms.size());
  block = next_type(block, form.setting("Block type", name_of_type(block)), types());
  if (const int step = form.setting("Design", name_of_design(design))) {
    design = next_design(design, step, types());
    holds = Item::Form::kCustom;
  }
  form.begin_extras();
  const bool browses = form.action("Choose from the pictures");
  form.hints();
  return browses ? Next(Page::kPalette) : std::nullopt;
}

Next Palette::grid_page(Form& form) const {
  form.title("Palette");
  form.fact((Line() << "Slot " << context_.play.owner().bar.slot + 1 << " holds").text(),
            name_of(held()));
  form.fact("Designs are of", name_of_type(material_));
  form.fact("Row", Line() << place_of(held()).value_or(0) / kColumns + 1 << " of "
                          << (count() + kColumns - 1) / kColumns);
  form.note("Arrows, W A S D, mouse: another block");
  form.note("Power + left, right, 1 to 9: slot");
  form.hints();
  return form.is_chosen() ? Next(Page::kClosed) : std::nullopt;
}

void Palette::move(Point steps) {
  if (steps.x == 0 && steps.y == 0) return;
  const std::optional<int> place = place_of(held());
  held() = item_at(place ? std::clamp(*place + steps.x + steps.y * kColumns, 0, count() - 1) : 0);
}

// A picture keeps its place in the cache as the grid scrolls.
void Palette::add_pictures(Insets& insets) {
  constexpr int kMargin = (kGridPitch - kIconSide) / 2;
  const std::optional<int> chosen = place_of(held());
  const int row = chosen.value_or(0) / kColumns;
  top_row_ = std::clamp(top_row_, std::max(row - kRows + 1, 0), row);
  insets.add_backing(kGridCorner, kColumns * kGridPitch, kRows * kGridPitch);
  for (int n = 0, place = top_row_ * kColumns; n < kRows * kColumns && place < count();
       ++n, ++place) {
    const Point corner{kGridCorner.x + n % kColumns * kGridPitch,
                       kGridCorner.y + n / kColumns * kGridPitch};
    insets.add_icon({corner.x + kMargin, corner.y + kMargin},
                    control::kSlots + place % IconCache::kPlacesInPalette, item_at(place));
    if (place == chosen)
      insets.add_frame({corner.x + 2, corner.y + 2}, kIconSide + 4, Insets::kHighlight);
  }
}

}  // namespace game
