#include "game/hud.hpp"

#include <utility>

#include "drivers/text.hpp"
#include "engine/render/icon.hpp"
#include "game/names.hpp"
#include "game/scenery.hpp"
#include "gen/font.hpp"
#include "gen/palette.hpp"

namespace game {
namespace {

constexpr unsigned kNoticeRow = Hud::kFirstRow, kToolRow = kNoticeRow + 1,
                   kCaptionRow = kToolRow + 1;
constexpr unsigned kBarRow = regs::kTextRows - 1;
constexpr unsigned kSlotWidth = regs::kTextColumns / engine::control::kSlots;
constexpr text::Cell kMiddle{regs::kTextColumns / 2, regs::kTextRows / 2};

constexpr text::Colours kSlot{palette::kSilver, palette::kNight};
constexpr text::Colours kHeldSlot{palette::kNight, palette::kYellow};
constexpr text::Colours kCaption{palette::kWhite, palette::kSlate};
constexpr std::uint32_t kPasteColour = 0x60F0FF;

// In place of all that the row had.
void print_row(unsigned row, const Line& line, text::Colours colours) {
  text::print({0, row}, Line().padded(), {});
  if (!line.text().empty())
    text::print({0, row}, (Line() << " " << line.text() << " ").text(), colours);
}

}  // namespace

void Hud::show(engine::Play& play, bool aiming) {
  const engine::Player& player = play.owner();
  const BarState bar{player.bar, player.walker.gait, play.simulation().world.dimension(), aiming};
  if (std::exchange(bar_shown_, bar) != bar) print(bar);
  const ToolState tools = aiming ? state_of(play.tools()) : ToolState{};
  if (std::exchange(tools_shown_, tools) != tools) print(tools);
}

Hud::ToolState Hud::state_of(engine::Tools& tools) {
  using enum ToolState::Doing;
  ToolState state{.percent = tools.percent(), .notice = tools.notice()};
  if (tools.is_painting() && !Scenery::is_fitted(regs::raycaster::kEffectsCustoms.mask)) {
    state.notice = "The paint is kept, but this board cannot show it";
  }
  if (tools.is_busy()) {
    state.doing = kWorking;
  } else if (const auto& paste = tools.paste_box()) {
    state.doing = kPreviewing;
    state.size = paste->size();
  } else if (const auto box = tools.marked_box()) {
    state.doing = tools.selection().awaits_second_corner() ? kMarking : kMarked;
    state.size = box->size();
  }
  return state;
}

void Hud::print(const BarState& state) {
  if (state.aiming) text::print(kMiddle, {&font::kCrosshair, 1}, {palette::kWhite, 0});
  const engine::Item& held = state.bar.held();
  Line caption = name_of(held);
  if (held.form == engine::Item::Form::kCustom) caption << ", turned " << 90 * state.bar.turn;
  caption << " | " << name_of(state.gait);
  if (state.dimension != 0) caption << " | dimension " << state.dimension;
  print_row(kCaptionRow, caption << " | Power or M: menu", kCaption);

  text::print({0, kBarRow}, Line().padded(), kSlot);
  for (int slot = 0; slot < engine::control::kSlots; ++slot) {
    const Line label = Line() << " " << slot + 1 << " " << name_of(state.bar.items[slot]).text();
    text::print({slot * kSlotWidth, kBarRow}, {label.padded().data(), kSlotWidth},
                slot == state.bar.slot ? kHeldSlot : kSlot);
  }
}

void Hud::print(const ToolState& state) {
  using enum ToolState::Doing;
  const Line size = name_of_size(state.size);
  Line line;
  switch (state.doing) {
    case kNothing: break;
    case kMarking: line << "Box " << size.text() << " | Mark its other corner"; break;
    case kMarked: line << "Box " << size.text() << " | Power + fire 2 + down, or /: tools"; break;
    case kPreviewing:
      line << "Paste " << size.text()
           << " | Place: put it here | Power + down, or R: turn it | Dig: drop it";
      break;
    case kWorking:
      line << "Working...";
      if (state.percent) line << " " << *state.percent << "%";
      break;
  }
  print_row(kToolRow, line, kCaption);
  print_row(kNoticeRow, Line() << state.notice, kHeldSlot);
}

void Hud::add_bar(const engine::Bar& bar, Insets& insets) {
  constexpr int kGlyph = font::kSize;
  for (int slot = 0; slot < engine::control::kSlots; ++slot) {
    const Point corner{static_cast<int>(slot * kSlotWidth + 3) * kGlyph,
                       static_cast<int>(kBarRow) * kGlyph - engine::kIconSide};
    const engine::Item& item = bar.items[slot];
    insets.add_icon(corner, slot, item, item.form == engine::Item::Form::kCustom ? bar.turn : 0);
    if (slot == bar.slot)
      insets.add_frame({corner.x - 2, corner.y - 2}, engine::kIconSide + 4, Insets::kHighlight);
  }
}

// Where the raycaster draws no boxes, the largest parts of a paste are outlined instead.
void Hud::add_outlines(engine::Play& play, Insets& insets) {
  constexpr unsigned kPartsOutlined = 8;
  const engine::Tools& tools = play.tools();
  const auto& paste = tools.paste_box();
  if (!paste) {
    if (const auto box = tools.marked_box())
      insets.add_outline(*box, play.camera(), Insets::kHighlight);
    return;
  }
  insets.add_outline(*paste, play.camera(), kPasteColour);
  if (Scenery::is_fitted(regs::raycaster::kEffectsBoxes.mask)) return;
  tools.for_each_lump(kPartsOutlined, [&](const engine::CellBox& box, engine::Block type) {
    insets.add_outline(box, play.camera(), play.simulation().grid.types()[type].top);
  });
}

}  // namespace game
