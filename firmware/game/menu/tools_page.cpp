#include "game/menu/tools_page.hpp"

#include <array>
#include <string_view>

namespace game {
namespace {

void size_rows(Form& form, engine::Selection& selection) {
  constexpr std::array<std::string_view, 3> kLabels{"Box along x", "Box's height", "Box along z"};
  for (unsigned n = 0; n < kLabels.size(); ++n) {
    const engine::Axis axis = engine::kAxes[n];
    Line length;
    if (const auto box = selection.box()) {
      length << box->size().*axis;
    } else {
      length << (selection.awaits_second_corner() ? "1" : "not marked");
    }
    selection.lengthen(axis, form.setting(kLabels[n], length));
  }
}

}  // namespace

void collapse_row(Form& form, engine::Tools& tools) {
  if (form.setting("Collapse", Line() << (tools.collapses() ? "on" : "off")) != 0) {
    tools.set_collapses(!tools.collapses());
  }
}

Next tools_page(Form& form, engine::Tools& tools, engine::Controls& command) {
  using namespace engine::control;
  struct Row {
    std::string_view label;
    engine::Controls control;
  };
  const bool previews = tools.paste_box().has_value();
  const auto rows = std::to_array<Row>({
      {"Fill the box", kFill},
      {"Make it hollow", kHollow},
      {"Replace the block aimed at in it", kReplace},
      {"Clear it", kClear},
      {"Copy it", kCopy},
      {previews ? "Paste here" : "Preview a paste", kPaste},
      {previews ? "Turn the paste" : "Turn the held block", kRotate},
      {"Mirror the paste", kMirror},
      {"Mark a corner", kMark},
      {previews ? "Drop the paste" : "Forget the box", kClose},
      {"Undo", kUndo},
      {"Redo", kRedo},
  });
  Next next;
  form.title("Tools");
  for (const auto& [label, control] : rows) {
    if (!form.action(label)) continue;
    command = control;
    next = Page::kClosed;
  }
  if (form.action("Palette")) next = Page::kPalette;
  collapse_row(form, tools);
  size_rows(form, tools.selection());
  form.hints();
  return next;
}

}  // namespace game
