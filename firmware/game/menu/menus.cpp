#include "game/menu/menus.hpp"

#include <utility>

#include "game/menu/company_page.hpp"
#include "game/menu/pages.hpp"
#include "game/menu/tools_page.hpp"

namespace game {
namespace {

Page parent_of(Page page) {
  switch (page) {
    case Page::kMain: return Page::kClosed;
    case Page::kCells:
    case Page::kSmart: return Page::kDesigner;
    case Page::kColour: return Page::kMixer;
    case Page::kReplaceWorld: return Page::kNewWorld;
    default: return Page::kMain;
  }
}

}  // namespace

void Menus::begin_tick(const engine::Keys& keys) {
  if (keys.has_pressed(engine::control::kClose)) return go_to(Page::kClosed);
  if (keys.has_pressed(engine::control::kTools | engine::control::kPalette)) {
    const Page asked = keys.has_pressed(engine::control::kTools) ? Page::kTools : Page::kPalette;
    if (!is_open()) first_ = asked;
    return go_to(page_ == asked ? Page::kClosed : asked);
  }
  if (shows_form() ? Form::asks_to_go_back(keys) : keys.has_pressed(engine::control::kMenu)) {
    return go_to(is_open() && page_ == first_ ? Page::kClosed : parent_of(page_));
  }
  if (in_workshop()) workshop_.tick(page_, keys);
  move_in_grid(keys);
  Next next;
  {
    Form form(cursor(), keys);
    next = visit(form);
  }
  if (next) go_to(*next);
}

void Menus::move_in_grid(const engine::Keys& keys) {
  using namespace engine::control;
  if (page_ == Page::kColour) mixer_.move(pointer_.take_steps(engine::degrees(2)));
  if (page_ != Page::kPalette) return;
  const Point steps = pointer_.take_steps(engine::degrees(6));
  palette_.move({steps.x + axis(keys.repeated, kRight | kTurnRight, kLeft | kTurnLeft),
                 steps.y + axis(keys.repeated, kBack, kForward)});
}

void Menus::turn(engine::Angle rightwards, engine::Angle upwards) {
  const bool has_grid = page_ == Page::kPalette || page_ == Page::kColour;
  has_grid ? pointer_.move(rightwards, upwards) : workshop_.turn(rightwards, upwards);
}

bool Menus::go_on() {
  if (new_world_.is_wanted()) {
    if (context_.world.saver().busy()) return false;
    const bool created = new_world_.create();
    if (created) workshop_.forget();
    go_to(created ? Page::kClosed : Page::kNewWorld);
  }
  if (worlds_.is_wanted()) {
    if (context_.world.saver().busy()) return false;
    workshop_.forget();
    if (worlds_.enter()) go_to(Page::kClosed);
  }
  if (page_ == Page::kNewWorld) new_world_.update_preview();
  return true;
}

void Menus::leave_world() {
  go_to(Page::kClosed);
  workshop_.forget();
}

// The cursor starts at the top of a page, and is where it was left on the way back.
void Menus::go_to(Page page) {
  const bool leads_elsewhere = page == Page::kNewWorld || page == Page::kWorlds;
  if (leads_elsewhere && context_.company.role() == Company::Role::kGuest) page = Page::kCompany;
  const Page left = std::exchange(page_, page);
  if (page != parent_of(left) || left == Page::kClosed) cursor().row = 0;
  const bool was_new_world = left == Page::kNewWorld || left == Page::kReplaceWorld;
  if (page == Page::kNewWorld && !was_new_world) new_world_.open();
  if (page != Page::kNewWorld && page != Page::kReplaceWorld) new_world_.close();
  if (page == Page::kBar || page == Page::kPalette) palette_.open();
  if (page == Page::kWorlds) worlds_.open();
  if (page == Page::kClosed) first_ = Page::kMain;
  pointer_.forget();
  // The next tick needs the page's rows counted, whether or not a frame is drawn before it.
  Form idle(cursor(), {});
  visit(idle);
}

Next Menus::visit(Form& form) {
  switch (page_) {
    case Page::kClosed: break;
    case Page::kMain: return main_page(form);
    case Page::kTools: return tools_page(form, context_.play.tools(), command_);
    case Page::kBar: return palette_.bar_page(form);
    case Page::kPalette: return palette_.grid_page(form);
    case Page::kColour: return mixer_.colour_page(form);
    case Page::kMixer: return mixer_.page(form);
    case Page::kDesigner: return workshop_.designer_page(form);
    case Page::kCells: workshop_.cells_page(form); break;
    case Page::kSmart: return workshop_.smart_page(form);
    case Page::kOfferSlot: return workshop_.offer_page(form);
    case Page::kSettings: settings_page(form, context_); break;
    case Page::kNewWorld: return new_world_.page(form);
    case Page::kReplaceWorld: return new_world_.question_page(form);
    case Page::kStatus: status_page(form, context_); break;
    case Page::kWorlds: worlds_.page(form); break;
    case Page::kCompany: return company_page(form, context_);
    case Page::kHelp: help_page(form); break;
  }
  return {};
}

void Menus::draw(Insets& insets) {
  if (std::exchange(drawn_, page_) != page_) Form::erase();
  Form form(cursor());
  visit(form);
  if (page_ == Page::kBar || page_ == Page::kPalette) palette_.add_pictures(insets);
  if (page_ == Page::kColour) mixer_.add_pictures(insets);
}

std::optional<Exhibit> Menus::exhibit() const {
  return in_workshop() ? std::optional(workshop_.exhibit(page_, mixer_.draft())) : std::nullopt;
}

}  // namespace game
