// The menus on the text layer. While one is open the game stands still.
#pragma once

#include <optional>
#include <utility>

#include "game/menu/mixer.hpp"
#include "game/menu/new_world.hpp"
#include "game/menu/palette.hpp"
#include "game/menu/pointer.hpp"
#include "game/menu/worlds_page.hpp"

namespace game {

class Menus {
 public:
  static constexpr engine::Controls kOpeners =
      engine::control::kMenu | engine::control::kTools | engine::control::kPalette;

  explicit Menus(const Context& context) : context_(context) {}

  Page page() const { return page_; }
  bool is_open() const { return page_ != Page::kClosed; }
  // Whether the buttons are to move a cursor, instead of standing for the game's controls.
  bool shows_form() const { return is_open() && page_ != Page::kCells; }

  // A tick begins with the keys that open it, or while it is open. go_on() returns whether it has
  // ended: one that goes to another world first needs the old one saved.
  void begin_tick(const engine::Keys& keys);
  bool go_on();
  // Between ticks, before the world is replaced by other means.
  void leave_world();
  void turn(engine::Angle rightwards, engine::Angle upwards);
  // What was chosen on the tools' page, for the game's next tick.
  engine::Controls take_command() { return std::exchange(command_, 0); }
  // For each frame.
  void draw(Insets& insets);

  // What is to be shown instead of the player's view, if anything.
  std::optional<Exhibit> exhibit() const;
  const std::optional<engine::Camera>& vantage() const { return new_world_.camera(); }

 private:
  bool in_workshop() const { return page_ >= Page::kBar && page_ <= Page::kOfferSlot; }
  Form::Cursor& cursor() { return cursors_[static_cast<int>(page_)]; }
  Next visit(Form& form);
  void go_to(Page page);
  void move_in_grid(const engine::Keys& keys);

  Context context_;
  Workshop workshop_{context_};
  Palette palette_{context_, workshop_};
  Mixer mixer_{context_, workshop_};
  NewWorld new_world_{context_};
  WorldsPage worlds_{context_};
  Pointer pointer_;
  engine::Controls command_ = 0;
  Page page_ = Page::kClosed;
  Page first_ = Page::kMain;  // that it opened on. Going back from there closes it
  Page drawn_ = Page::kClosed;
  std::array<Form::Cursor, static_cast<int>(Page::kHelp) + 1> cursors_;
};

}  // namespace game
