#include "game/menu/new_world.hpp"

#include <algorithm>
#include <array>

#include "engine/content/terrain_limits.hpp"
#include "game/menu/worlds_page.hpp"

namespace game {
namespace {

using namespace engine;

constexpr std::uint32_t kSmallestSize = 64, kLargestSize = 1 << 16;

// Doubles and halves, with endless beyond the largest.
std::uint32_t next_size(std::uint32_t size, int step) {
  if (step > 0) return size >= kLargestSize ? 0 : 2 * size;
  if (step < 0) return size == 0 ? 1024 : std::max(size / 2, kSmallestSize);
  return size;
}

// A step that can be seen: a density doubles or halves, a scale changes by a quarter, and the rest
// by a sixteenth of their range.
int next_value(int value, int step, const Limit& limit) {
  if (limit.key == "density" && step != 0) {
    return std::min(step < 0 ? value / 2 : std::max(2 * value, 25), limit.greatest);
  }
  const int range = limit.greatest - limit.least;
  const int stride = range > 500 ? std::max(value / 4, 16) : std::max(range / 16, 1);
  return std::clamp(value + step * stride, limit.least, limit.greatest);
}

// Whichever of the two has moved pushes the other along.
void keep_in_order(std::uint8_t& least, std::uint8_t& greatest, std::uint8_t least_before) {
  if (least <= greatest) return;
  least != least_before ? greatest = least : least = greatest;
}

}  // namespace

void NewWorld::open() {
  draft_ = context_.world.catalogue().settings;
  draft_.generator = kGeneratorVersion;
  draft_.creature_density = kUsualCreatureDensity;
  w_ = 0;
  subject_ = Subject::kLandscape;
  refused_ = false;
}

void NewWorld::update_preview() {
  const Terrain terrain(draft_, w_);
  if (camera_ && terrain == shown_ && subject_ == subject_shown_) return;
  shown_ = terrain;
  subject_shown_ = subject_;
  const Vantage vantage = vantage_for(subject_, terrain);
  camera_ = vantage.camera;
  context_.world.preview(vantage.terrain);
}

void NewWorld::close() {
  if (camera_) context_.world.preview(std::nullopt);
  camera_.reset();
}

Next NewWorld::page(Form& form) {
  subject_ = Subject::kLandscape;
  form.title("New world", 38, true);
  draft_.seed += form.setting("seed", Line() << Line::Unsigned{draft_.seed});
  const Line size = draft_.size == 0 ? Line() << "endless" : Line() << Line::Unsigned{draft_.size};
  draft_.size = next_size(draft_.size, form.setting("size", size));
  if (form.is_current()) subject_ = Subject::kEdge;
  form.note();
  w_ = cycled(w_, form.setting("Of the dimension", Line() << w_), 2);
  terrain_rows(form);
  form.note();
  const bool creates = form.action("Create it");
  form.note(refused_ ? "The flash would not take it." : "");
  form.hints();
  if (!creates) return {};
  const bool is_elsewhere = context_.shelf.place() != Shelf::Place::kFlash;
  return is_elsewhere || context_.world.has_anything_to_lose() ? Page::kReplaceWorld : ask_for_it();
}

void NewWorld::terrain_rows(Form& form) {
  TerrainSettings& terrain = draft_.dimensions[w_];
  const TerrainSettings before = terrain;
  terrain.mode =
      cycled(terrain.mode,
             form.setting("mode", Line() << kTerrainModeNames[static_cast<int>(terrain.mode)]),
             kTerrainModeNames.size());
  for_each_limit(terrain, [&]<typename T>(const Limit& limit, T& value) {
    const Line label = Line() << limit.group << (limit.group.empty() ? "" : ".") << limit.key;
    value = static_cast<T>(next_value(value, form.setting(label.text(), Line() << value), limit));
    if (form.is_current()) subject_ = subject_of(limit.group);
  });
  keep_in_order(terrain.least_tree_height, terrain.greatest_tree_height, before.least_tree_height);
  keep_in_order(terrain.least_tree_width, terrain.greatest_tree_width, before.least_tree_width);
}

Next NewWorld::question_page(Form& form) {
  const bool kept = context_.settings.occasion() == Occasion::kSavedPlay;
  const bool is_elsewhere = context_.shelf.place() != Shelf::Place::kFlash;
  form.title(kept           ? "Leave this world?"
             : is_elsewhere ? "Replace the board's own world?"
                            : "Replace the saved world?");
  form.note(kept ? "It stays in its file, with every edit."
                 : "All that was built in it will be lost.");
  form.note();
  const bool stays = form.action(kept ? "No, stay in it" : "No, keep it");
  const bool leaves = form.action(kept ? "Yes, start the new one" : "Yes, replace it");
  form.hints();
  return stays ? Page::kNewWorld : leaves ? ask_for_it() : std::nullopt;
}

Next NewWorld::ask_for_it() {
  context_.world.set_player(context_.play.camera());
  context_.world.save();
  wanted_ = true;
  return {};
}

bool NewWorld::create() {
  World& world = context_.world;
  wanted_ = false;
  if (context_.shelf.place() != Shelf::Place::kFlash) {
    context_.shelf.open_flash(world);
    arrive_in_world(context_);
  }
  refused_ = !world.start_anew(draft_);
  if (refused_) return false;
  context_.play.restart();
  context_.play.resume_at(world.arrive(world.start()));
  return true;
}

}  // namespace game
