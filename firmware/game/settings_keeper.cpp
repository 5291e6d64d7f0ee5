#include "game/settings_keeper.hpp"

#include <algorithm>
#include <utility>

#include "game/presenter.hpp"

namespace game {

using engine::Occasion;
using engine::Preferences;
using engine::Settings;

SettingsKeeper::SettingsKeeper(engine::World& world, Scenery& scenery)
    : world_(world), scenery_(scenery) {
  settings_.look.day_runs = Scenery::is_fitted(regs::raycaster::kEffectsDaylight.mask);
  adopt(world_.catalogue().preferences.applied_to(settings_));
}

void SettingsKeeper::take_up_preferences() {
  const Preferences& preferences = world_.catalogue().preferences;
  adopt(preferences.applied_to(settings_));
  if (preferences.minute.made) scenery_.set_minute(preferences.minute.value);
}

void SettingsKeeper::adopt(const Settings& settings) {
  settings_ = settings;
  settings_.view = std::clamp(settings_.view, engine::kLeastView, engine::kGreatestView);
  if (!Presenter::can_be_native()) settings_.resolution = engine::Resolution::kHalf;
  scenery_.set_look(settings_.look);
}

void SettingsKeeper::hear(const Settings& hosts) {
  const std::optional<Settings> last = std::exchange(hosts_, hosts);
  if (!last && occasion_ != Occasion::kBoard) return adopt(hosts);

  // A board's host knows nothing of the preferences, so its defaults do not outrank them.
  const Settings before = last.value_or(Settings{});
  Settings own = settings_;
  const Settings standing = last ? own : world_.catalogue().preferences.applied_to(hosts);
  Settings merged = hosts;
  const auto keep_unless_changed = [&](auto setting) {
    if (setting(hosts) == setting(before)) setting(merged) = setting(standing);
  };
  keep_unless_changed([](auto& all) -> auto& { return all.view; });
  keep_unless_changed([](auto& all) -> auto& { return all.resolution; });
  keep_unless_changed([](auto& all) -> auto& { return all.look.effects; });
  keep_unless_changed([](auto& all) -> auto& { return all.look.day_runs; });
  keep_unless_changed([](auto& all) -> auto& { return all.look.lamp; });
  keep_unless_changed([](auto& all) -> auto& { return all.look.minute; });
  // Between half and auto it is the host's speed that has chosen, and not the player.
  const bool follows_speed = last && before.resolution != engine::Resolution::kNative &&
                             hosts.resolution != engine::Resolution::kNative;
  if (follows_speed && own.resolution != before.resolution) merged.resolution = own.resolution;
  adopt(merged);
  if (follows_speed) own.resolution = settings_.resolution;
  // The window's keys are the player's choices too.
  if (occasion_ == Occasion::kSavedPlay && world_.has_anything_to_lose()) note_changes(own);
}

void SettingsKeeper::choose(const Settings& chosen) {
  const Settings before = settings_;
  adopt(chosen);
  note_changes(before);
}

void SettingsKeeper::note_changes(const Settings& before) {
  Preferences preferences = world_.catalogue().preferences;
  preferences.note_changes(before, settings_);
  world_.set_preferences(preferences);
}

void SettingsKeeper::choose_minute(int minute) {
  scenery_.set_minute(minute);
  Preferences preferences = world_.catalogue().preferences;
  preferences.minute = {true, static_cast<std::uint16_t>(minute)};
  world_.set_preferences(preferences);
}

void SettingsKeeper::toggle_naming_aim() {
  Preferences preferences = world_.catalogue().preferences;
  preferences.names_aim = !preferences.names_aim;
  world_.set_preferences(preferences);
}

void SettingsKeeper::choose_volume(int volume) {
  Preferences preferences = world_.catalogue().preferences;
  preferences.volume = std::clamp<int>(volume, 0, Preferences::kGreatestVolume);
  world_.set_preferences(preferences);
}

void SettingsKeeper::note_time() {
  if (!world_.has_anything_to_lose()) return;
  Preferences preferences = world_.catalogue().preferences;
  preferences.minute.note_change(preferences.minute.or_else(engine::Look{}.minute),
                                 static_cast<std::uint16_t>(scenery_.minute()));
  world_.set_preferences(preferences);
}

}  // namespace game
