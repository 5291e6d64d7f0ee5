// The page on which two boards come to share a world over the wires.
#pragma once

#include "game/menu/context.hpp"
#include "game/menu/form.hpp"

namespace game {

Next company_page(Form& form, const Context& context);

}  // namespace game
