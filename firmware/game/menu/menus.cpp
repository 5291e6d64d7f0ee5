#include "game/menu/menus.hpp"

#include <utility>

#include "game/menu/pages.hpp"

namespace game {
namespace {

Page parent_of(Page page) {
  switch (page) {
    case Page::kMain: return Page::kClosed;
    case Page::kCells:
    case Page::kSmart: return Page::kDesigner;
    case Page::kReplaceWorld: return Page::kNewWorld;
    default: return Page::kMain;
  }
}

}  // namespace

void Menus::begin_tick(const engine::Keys& keys) {
  if (keys.has_pressed(engine::control::kClose)) return go_to(Page::kClosed);
  if (shows_form() ? Form::asks_to_go_back(keys) : keys.has_pressed(engine::control::kMenu)) {
    return go_to(parent_of(page_));
  }
  if (in_workshop()) workshop_.tick(page_, keys);
  Next next;
  {
    Form form(cursor(), keys);
    next = visit(form);
  }
  if (next) go_to(*next);
}

bool Menus::go_on() {
  if (new_world_.is_wanted()) {
    if (context_.world.saver().busy()) return false;
    const bool created = new_world_.create();
    if (created) workshop_.forget();
    go_to(created ? Page::kClosed : Page::kNewWorld);
  }
  if (page_ == Page::kNewWorld) new_world_.update_preview();
  return true;
}

// The cursor starts at the top of a page, and is where it was left on the way back.
void Menus::go_to(Page page) {
  const Page left = std::exchange(page_, page);
  if (page != parent_of(left) || left == Page::kClosed) cursor().row = 0;
  const bool was_new_world = left == Page::kNewWorld || left == Page::kReplaceWorld;
  if (page == Page::kNewWorld && !was_new_world) new_world_.open();
  if (page == Page::kClosed || page == Page::kMain) new_world_.close();
  // The next tick needs the page's rows counted, whether or not a frame is drawn before it.
  Form idle(cursor(), {});
  visit(idle);
}

Next Menus::visit(Form& form) {
  switch (page_) {
    case Page::kTools:
    case Page::kPalette:
    case Page::kColour:
    case Page::kClosed: break;
    case Page::kMain: return main_page(form);
    case Page::kBar: palette_.bar_page(form); break;
    case Page::kMixer: return mixer_.page(form);
    case Page::kDesigner: return workshop_.designer_page(form);
    case Page::kCells: workshop_.cells_page(form); break;
    case Page::kSmart: return workshop_.smart_page(form);
    case Page::kOfferSlot: return workshop_.offer_page(form);
    case Page::kSettings: settings_page(form, context_); break;
    case Page::kNewWorld: return new_world_.page(form);
    case Page::kReplaceWorld: return new_world_.question_page(form);
    case Page::kStatus: status_page(form, context_); break;
    case Page::kHelp: help_page(form); break;
  }
  return {};
}

void Menus::draw() {
  if (std::exchange(drawn_, page_) != page_) Form::erase();
  Form form(cursor());
  visit(form);
}

std::optional<Exhibit> Menus::exhibit() const {
  return in_workshop() ? std::optional(workshop_.exhibit(page_, mixer_.draft())) : std::nullopt;
}

}  // namespace game
