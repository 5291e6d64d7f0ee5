#include "game/menu/pages.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "drivers/sound.hpp"
#include "game/menu/tools_page.hpp"
#include "game/names.hpp"

namespace game {
namespace {

namespace r = regs::raycaster;

constexpr std::array<std::uint16_t, 12> kViews{16,  32,  48,  96,  128,  192,
                                               256, 400, 600, 800, 1400, 2000};
constexpr int kMinutesPerStep = 30;

std::uint16_t next_view(std::uint16_t view, int step) {
  const auto* const above = std::ranges::upper_bound(kViews, view);
  const auto* const from = std::ranges::lower_bound(kViews, view);
  if (step > 0 && above != kViews.end()) return *above;
  return step < 0 && from != kViews.begin() ? from[-1] : view;
}

// Returns whether it is to change.
bool switch_for(Form& form, std::string_view label, bool on, std::uint32_t effect) {
  if (Scenery::is_fitted(effect)) return form.setting(label, Line() << (on ? "on" : "off")) != 0;
  form.setting(label, Line() << "not on this chip");
  return false;
}

void volume_row(Form& form, const Context& context) {
  const int volume = context.world.catalogue().preferences.volume;
  const Line shown = !::sound::is_fitted() ? Line() << "not on this board"
                     : volume == 0         ? Line() << "off"
                                           : Line() << volume;
  const int step = form.setting("Volume", shown);
  if (step != 0 && ::sound::is_fitted()) context.settings.choose_volume(volume + step);
}

void animals_row(Form& form, const Context& context) {
  const int density = context.world.catalogue().settings.creature_density;
  const int step =
      form.setting("Animals", density == 0 ? Line() << "none" : Line() << density << "%");
  if (step == 0 || context.world.is_elsewhere()) return;
  const int next = step > 0 ? std::max(2 * density, 25) : density > 25 ? density / 2 : 0;
  context.world.set_creature_density(std::min<int>(next, engine::kGreatestCreatureDensity));
  if (next == 0) context.play.systems().creatures.forget_wild_ones();
}

Line clock_face(int minute) {
  return Line() << minute / 600 << minute / 60 % 10 << ":" << minute / 10 % 6 << minute % 10;
}

}  // namespace

Next main_page(Form& form) {
  constexpr std::array<std::pair<std::string_view, Page>, 8> kRows{
      {{"Play", Page::kClosed},
       {"Fill the bar", Page::kBar},
       {"Mix a block type", Page::kMixer},
       {"Design a block", Page::kDesigner},
       {"Settings", Page::kSettings},
       {"New world", Page::kNewWorld},
       {"Status", Page::kStatus},
       {"Help", Page::kHelp}}};
  Next next;
  form.title("Menu");
  for (const auto& [label, page] : kRows) {
    if (form.action(label)) next = page;
  }
  form.begin_extras();
  if (form.action("Worlds on the card")) next = Page::kWorlds;
  if (form.action("Play together")) next = Page::kCompany;
  form.fact("< Palette", Line() << "Tools >");
  if (const int step = form.sideways()) next = step < 0 ? Page::kPalette : Page::kTools;
  form.hints();
  return next;
}

void settings_page(Form& form, const Context& context) {
  engine::Settings chosen = context.settings.now();
  auto& [seed, view, resolution, overlay, look] = chosen;
  form.title("Settings");
  view = next_view(view, form.setting("View distance", Line() << view));
  const Line resolution_name = Line() << engine::kResolutionNames[static_cast<int>(resolution)];
  resolution = cycled(resolution, form.setting("Resolution", resolution_name),
                      engine::kResolutionNames.size());

  constexpr std::uint32_t kShadows = r::kEffectsShadows.mask;
  if (switch_for(form, "Shadows", (look.effects & kShadows) != 0, kShadows))
    look.effects ^= kShadows;
  const int minute = context.scenery.minute();
  if (const int step = form.setting("Time of day", clock_face(minute))) {
    context.settings.choose_minute(
        cycled(minute - minute % kMinutesPerStep, step * kMinutesPerStep, engine::kMinutesPerDay));
  }
  if (form.setting("The sun", Line() << (look.day_runs ? "moves" : "stands still")) != 0) {
    look.day_runs = !look.day_runs;
  }
  const bool lit = look.lamp != engine::Lamp::kNone;
  if (switch_for(form, "Lamp", lit, r::kEffectsLamp.mask)) {
    look.lamp = lit ? engine::Lamp::kNone : engine::Lamp::kCarried;
  }
  engine::Gait& gait = context.play.owner().walker.gait;
  gait = cycled(gait, form.setting("Movement", Line() << name_of(gait)), 3);
  const bool names_aim = context.world.catalogue().preferences.names_aim;
  if (form.setting("Status line", Line() << (names_aim ? "block aimed at" : "terrain")) != 0) {
    context.settings.toggle_naming_aim();
  }
  form.begin_extras();
  collapse_row(form, context.play.tools());
  volume_row(form, context);
  animals_row(form, context);
  form.hints();
  if (chosen != context.settings.now()) context.settings.choose(chosen);
}

void status_page(Form& form, const Context& context) {
  constexpr std::array kSaveStates{"saved", "saving", "no room", "failed"};
  const engine::World& world = context.world;
  const engine::Loader& loader = world.loader();
  const bool kept = context.settings.are_saves_kept();
  const auto open_chunks = [&](auto which) {
    return static_cast<int>(std::ranges::count_if(world.open_chunks(), which));
  };
  form.title("Status of the loading manager");
  form.fact("Seed", Line() << Line::Unsigned{world.catalogue().settings.seed});
  form.fact("Dimension", Line() << world.dimension());
  form.fact("View", Line() << loader.view() << " blocks");
  form.fact("Detail rings", Line() << loader.last_ring() + 1);
  form.fact("Terrain", Line() << (world.settled() ? "loaded" : "loading"));
  form.fact("Chunks in the window", Line() << loader.window().chunks_present());
  form.fact("Chunks generated", Line() << Line::Unsigned{loader.chunks_generated()});
  form.fact("Materials",
            Line() << static_cast<int>(loader.window().material_bytes() / 1024) << " KiB");
  form.fact("Chunks open", Line() << open_chunks(&engine::OpenChunk::open));
  form.fact("Chunks not yet saved", Line() << open_chunks(&engine::OpenChunk::is_newer_than_store));
  form.fact("Edits",
            Line() << Line::Unsigned{world.edits()} << ", "
                   << (kept ? kSaveStates[static_cast<int>(world.saver().state())] : "not saved"));
  form.fact("Saves", Line() << Line::Unsigned{world.store().saves()});
  form.note();
  form.fact("Free blocks",
            Line() << static_cast<int>(context.play.systems().falling.bodies().size()));
  form.fact("Last frame",
            Line() << Line::Unsigned{context.presenter.last_cost().cycles} << " clocks");
  form.fact("Late frames", Line() << Line::Unsigned{context.presenter.late_frames()});
  form.hints();
}

void help_page(Form& form) {
  struct Row {
    std::string_view what, buttons, keys, pad;
  };
  static constexpr auto kRows = std::to_array<Row>({
      {"", "Board", "Keyboard and mouse", "Gamepad"},
      {"Forward, back", "Up, down", "W, S", "Left stick"},
      {"Sidestep", "Fire 2 + left, right", "A, D", "Left stick"},
      {"Turn", "Left, right", "Mouse, or J, L", "Right stick"},
      {"Look up, down", "Fire 1 + up, down", "Mouse, or I, K", "Right stick"},
      {"Jump, rise", "Fire 2 + up", "Space", "A"},
      {"Crouch, sink", "Fire 2 + down", "Shift", "B"},
      {"Run", "Both fires + up, down", "Ctrl", "Left stick in"},
      {"Dig", "Both fires + left", "Left button, Q", "Left trigger"},
      {"Place, blast", "Both fires + right", "Right button, E", "Right trigger"},
      {"Choose a slot", "Power + left, right", "Wheel, 1 to 9", "Shoulders"},
      {"Turn a design", "Power + down", "R", "X"},
      {"Fly, or walk", "Power + up", "F", "Y"},
      {"Ghost, or walk", "In the settings", "G", "Back"},
      {"Menu", "Power", "M, Tab; Esc closes", "Start"},
      {"Debugger", "Power + both fires", "F2", ""},
      {"Use, feed", "Power + fire 1 + up", "U", "Right stick in"},
      {"", "", "", ""},
      {"", "With power", "", "With the right stick in"},
      {"Undo, redo", "Fire 1 + left, right", "Ctrl-Z, Ctrl-Y", "Pad left, right"},
      {"Pick a block", "Fire 1 + down", "Middle button, O", "Pad down"},
      {"Mark a corner", "Fire 2 + up", "B", "Pad up"},
      {"Tools", "Fire 2 + down", "/", "Start"},
      {"Paint a texel", "Fire 2 + right", "Comma", "Right trigger"},
      {"Decorate", "Fire 2 + left", "Full stop", "Left trigger"},
      {"Fill, hollow", "In the tools", "[, ]", "Y; in the tools"},
      {"Replace, clear", "In the tools", "\\, Delete", "In the tools"},
      {"Copy, paste", "In the tools", "C, V", "Shoulders"},
      {"Mirror a paste", "In the tools", "Y", "X"},
      {"Palette", "In the tools", "0", "Back"},
  });
  form.title("Help", 88, true);
  for (const auto& [what, buttons, keys, pad] : kRows) {
    Line line;
    (((line << what).pad_to(17) << buttons).pad_to(41) << keys).pad_to(62) << pad;
    what.empty() ? form.note(line.text()) : form.fact(line.text(), {});
  }
  form.note();
  form.note("Walk into a portal to reach the other dimension.");
  form.hints();
}

}  // namespace game
