// The pages that keep no state of their own.
#pragma once

#include "game/menu/context.hpp"
#include "game/menu/form.hpp"

namespace game {

Next main_page(Form& form);
void settings_page(Form& form, const Context& context);
void status_page(Form& form, const Context& context);
void help_page(Form& form);

}  // namespace game
