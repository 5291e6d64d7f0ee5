#include "game/menu/form.hpp"

#include <algorithm>

#include "game/hud.hpp"
#include "gen/palette.hpp"

namespace game {
namespace {

using namespace engine::control;

// The status line and its notices are above this.
constexpr text::Cell kCorner{2, 4};

constexpr text::Colours kTitle{palette::kNight, palette::kCyan};
constexpr text::Colours kNote{palette::kGrey, palette::kNight};
constexpr text::Colours kRow{palette::kWhite, palette::kNight};
constexpr text::Colours kCurrentRow{palette::kNight, palette::kYellow};

}  // namespace

Form::Form(Cursor& cursor, const engine::Keys& keys) : cursor_(cursor), keys_(keys) {
  const int step = axis(keys.repeated, kBack, kForward);
  const int skipped = cursor_.row == 0 && step < 0 ? cursor_.extras : 0;
  cursor_.row = cycled(cursor_.row, step, cursor_.rows - skipped);
}

Form::~Form() {
  cursor_.rows = std::max(rows_, 1);
  cursor_.extras = rows_ - main_rows_.value_or(rows_);
}

void Form::erase() {
  for (unsigned row = kCorner.row; row < Hud::kFirstRow; ++row)
    text::print({0, row}, Line().padded(), {});
}

bool Form::asks_to_go_back(const engine::Keys& keys) {
  return keys.has_pressed(kDig | kSink | kMenu);
}

void Form::line(std::string_view padded, text::Colours colours) {
  text::print({kCorner.column, kCorner.row + lines_++}, {padded.data(), width_}, colours);
}

void Form::row(std::string_view left, std::string_view right, text::Colours colours) {
  if (!drawing_) return;
  Line words;
  words << " " << left;
  words.pad_to(width_ - 1 - std::min<unsigned>(right.size(), width_ - 1)) << right;
  line(words.padded(), colours);
  if (!dense_) line(Line().padded(), kRow);
}

void Form::choosable_row(std::string_view left, std::string_view right) {
  ++rows_;
  row((Line() << (is_current() ? "> " : "  ") << left).text(), right,
      is_current() ? kCurrentRow : kRow);
}

void Form::title(std::string_view text, unsigned width, bool dense) {
  dense_ = dense;
  width_ = width;
  row(text, "", kTitle);
  if (dense) note();
}

void Form::note(std::string_view text) { row(text, "", kNote); }

void Form::fact(std::string_view label, const Line& value) { row(label, value.text(), kRow); }

bool Form::action(std::string_view label) {
  choosable_row(label, "");
  return is_current() && is_chosen();
}

int Form::setting(std::string_view label, const Line& value) {
  choosable_row(label, (Line() << "< " << value.text() << " >").text());
  return is_current() ? sideways() : 0;
}

int Form::sideways() const { return axis(keys_.repeated, kRight | kTurnRight, kLeft | kTurnLeft); }

bool Form::is_chosen() const { return keys_.has_pressed(kPlace | kJump); }

void Form::hints() { note("Fire 1, E: choose    Fire 2, Q: back"); }

}  // namespace game
