// A page of a menu. The page is a function that names its rows in order; it is called once with a
// tick's keys, to act, and once for each frame without them, to draw.
#pragma once

#include <optional>
#include <string_view>

#include "drivers/text.hpp"
#include "engine/play/keypad.hpp"
#include "game/line.hpp"

namespace game {

class Form {
 public:
  // Where the player is among the rows that can be chosen.
  struct Cursor {
    int row = 0;
    int rows = 1;
    int extras = 0;  // of those
  };

  // To act: up and down move the cursor.
  Form(Cursor& cursor, const engine::Keys& keys);
  // To draw.
  explicit Form(Cursor& cursor) : cursor_(cursor), drawing_(true) {}
  Form(const Form&) = delete;
  Form& operator=(const Form&) = delete;
  ~Form();

  // Takes any page off the screen.
  static void erase();
  static bool asks_to_go_back(const engine::Keys& keys);

  // First. The width is in characters. The rows of a `dense` page have no gaps between them.
  void title(std::string_view text, unsigned width = 40, bool dense = false);
  void note(std::string_view text = "");
  void fact(std::string_view label, const Line& value);
  // Returns whether it was chosen.
  bool action(std::string_view label);
  // Returns -1 for left, 1 for right, or else 0.
  int setting(std::string_view label, const Line& value);
  // For a page that has no settings: the same, whichever row the cursor is on.
  int sideways() const;
  // And whether the key that chooses has been pressed.
  bool is_chosen() const;
  // Whether the cursor is on the row named last.
  bool is_current() const { return rows_ - 1 == cursor_.row; }
  // The rows after this are extras: going up from the first row skips them, and reaches this one.
  void begin_extras() { main_rows_ = rows_; }
  // Last: the keys of every form.
  void hints();

 private:
  void row(std::string_view left, std::string_view right, text::Colours colours);
  void line(std::string_view padded, text::Colours colours);
  void choosable_row(std::string_view left, std::string_view right);

  Cursor& cursor_;
  engine::Keys keys_;
  bool drawing_ = false;
  bool dense_ = false;
  unsigned width_ = 0;
  unsigned lines_ = 0;
  int rows_ = 0;
  std::optional<int> main_rows_;
};

// `value` moved on by `step`, and round again from 0 to `count` - 1.
template <typename T>
constexpr T cycled(T value, int step, int count) {
  return static_cast<T>((static_cast<int>(value) + step + count) % count);
}

}  // namespace game
