// The page that has every one of a builder's tools, for those who lack a key for each.
#pragma once

#include "game/menu/context.hpp"
#include "game/menu/form.hpp"

namespace game {

// A row that is chosen closes the menu, and `command` is then the control that it stands for.
Next tools_page(Form& form, engine::Tools& tools, engine::Controls& command);
void collapse_row(Form& form, engine::Tools& tools);

}  // namespace game
