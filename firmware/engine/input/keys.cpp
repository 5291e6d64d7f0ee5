#include "engine/input/keys.hpp"

#include <array>
#include <bit>

#include "gen/regs.hpp"

namespace engine {
namespace {

// Of one bit, so that the table is small.
struct Binding {
  consteval Binding(unsigned its_usage, Controls control)
      : usage(its_usage), bit(std::countr_zero(control)) {}
  consteval Binding(unsigned its_usage, regs::Field button)
      : usage(its_usage), bit(std::countr_zero(button.mask)), is_button(true) {}

  std::uint8_t usage, bit;
  bool is_button = false;
};

using key::letter;

constexpr auto kBindings = std::to_array<Binding>({
    {letter('W'), control::kForward},
    {letter('A'), control::kLeft},
    {letter('S'), control::kBack},
    {letter('D'), control::kRight},
    {key::kSpace, control::kJump},
    {key::kLeftShift, control::kSink},
    {key::kRightShift, control::kSink},
    {key::kLeftControl, control::kFast},
    {key::kRightControl, control::kFast},
    {letter('I'), control::kLookUp},
    {letter('J'), control::kTurnLeft},
    {letter('K'), control::kLookDown},
    {letter('L'), control::kTurnRight},
    {letter('Q'), control::kDig},
    {letter('E'), control::kPlace},
    {key::kEnter, control::kPlace},
    {letter('U'), control::kUse},
    {letter('F'), control::kFly},
    {letter('G'), control::kGhost},
    {letter('M'), control::kMenu},
    {key::kTab, control::kMenu},
    {key::kEscape, control::kClose},
    {letter('O'), control::kPick},
    {key::kZero, control::kPalette},
    {letter('B'), control::kMark},
    {key::kSlash, control::kTools},
    {key::kLeftBracket, control::kFill},
    {key::kRightBracket, control::kHollow},
    {key::kBackslash, control::kReplace},
    {key::kHash, control::kReplace},
    {key::kDelete, control::kClear},
    {key::kBackspace, control::kClear},
    {letter('C'), control::kCopy},
    {letter('V'), control::kPaste},
    {letter('R'), control::kRotate},
    {letter('Y'), control::kMirror},
    {key::kComma, control::kPaint},
    {key::kFullStop, control::kDecorate},
    {key::kUp, regs::system::kButtonsUp},
    {key::kDown, regs::system::kButtonsDown},
    {key::kLeft, regs::system::kButtonsLeft},
    {key::kRight, regs::system::kButtonsRight},
    {letter('Z'), regs::system::kButtonsFire1},
    {letter('X'), regs::system::kButtonsFire2},
    {letter('P'), regs::system::kButtonsPower},
});

}  // namespace

Held meaning_of_key(unsigned usage) {
  if (usage - key::kOne < control::kSlots)
    return {control::slot(static_cast<int>(usage - key::kOne))};
  for (const Binding& binding : kBindings) {
    if (binding.usage != usage) continue;
    return binding.is_button ? Held{.buttons = 1U << binding.bit}
                             : Held{Controls{1} << binding.bit};
  }
  return {};
}

Held meaning_with_control(unsigned usage, bool shifted) {
  if (usage == letter('Y')) return {control::kRedo};
  if (usage == letter('Z')) return {shifted ? control::kRedo : control::kUndo};
  return meaning_of_key(usage);
}

}  // namespace engine
