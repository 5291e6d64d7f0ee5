#include "game/hud.hpp"

#include "drivers/text.hpp"
#include "game/names.hpp"
#include "gen/font.hpp"
#include "gen/palette.hpp"

namespace game {
namespace {

constexpr unsigned kBarRow = regs::kTextRows - 1;
constexpr unsigned kSlotWidth = regs::kTextColumns / engine::control::kSlots;
constexpr text::Cell kMiddle{regs::kTextColumns / 2, regs::kTextRows / 2};

constexpr text::Colours kSlot{palette::kSilver, palette::kNight};
constexpr text::Colours kHeldSlot{palette::kNight, palette::kYellow};

Line caption_for(const Hud::State& state) {
  const engine::Item& held = state.bar.held();
  Line line;
  line << " " << name_of(held).text();
  if (held.form == engine::Item::Form::kCustom) line << ", turned " << 90 * state.bar.turn;
  line << " | " << name_of(state.gait);
  if (state.dimension != 0) line << " | dimension " << state.dimension;
  return line << " | Power or M: menu ";
}

}  // namespace

void Hud::show(const State& state) {
  if (shown_ == state) return;
  shown_ = state;
  if (state.aiming) text::print(kMiddle, {&font::kCrosshair, 1}, {palette::kWhite, 0});
  text::print({0, kBarRow - 1}, Line().padded(), {});
  text::print({0, kBarRow - 1}, caption_for(state).text(), {palette::kWhite, palette::kSlate});
  text::print({0, kBarRow}, Line().padded(), kSlot);
  for (int slot = 0; slot < engine::control::kSlots; ++slot) {
    const Line label = Line() << " " << slot + 1 << " " << name_of(state.bar.items[slot]).text();
    text::print({slot * kSlotWidth, kBarRow}, {label.padded().data(), kSlotWidth},
                slot == state.bar.slot ? kHeldSlot : kSlot);
  }
}

}  // namespace game
