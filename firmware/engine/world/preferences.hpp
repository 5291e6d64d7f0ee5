// The settings that the player has chosen in a world, and its time of day: Key::preferences().
#pragma once

#include <cstdint>

#include "engine/render/daylight.hpp"
#include "engine/render/settings.hpp"
#include "gen/regs.hpp"

namespace engine {

// Until it is made, the setting is left to the board or the host.
template <typename T>
struct Choice {
  bool made = false;
  T value{};

  T or_else(T usual) const { return made ? value : usual; }
  void note_change(T before, T after) {
    if (before != after) *this = {true, after};
  }

  friend bool operator==(const Choice&, const Choice&) = default;
  void fields(auto&& visit) { visit(made, value); }
};

struct Preferences {
  static constexpr std::uint16_t kShadows = regs::raycaster::kEffectsShadows.mask;
  static constexpr std::uint8_t kUsualVolume = 8, kGreatestVolume = 10;

  Choice<std::uint16_t> view;
  Choice<Resolution> resolution;
  Choice<bool> shadows;
  Choice<bool> day_runs;
  Choice<bool> lamp;
  Choice<std::uint16_t> minute;
  bool names_aim = false;  // the status line tells of the block that is aimed at
  bool stops_collapse = false;
  // A bit for each that the player has picked or pasted. Any other that has kBuilt fell there.
  std::uint64_t natural_types_placed = 0;
  std::uint8_t volume = kUsualVolume;

  void note_changes(const Settings& before, const Settings& after) {
    view.note_change(before.view, after.view);
    resolution.note_change(before.resolution, after.resolution);
    shadows.note_change(has_shadows(before.look), has_shadows(after.look));
    day_runs.note_change(before.look.day_runs, after.look.day_runs);
    lamp.note_change(before.look.lamp != Lamp::kNone, after.look.lamp != Lamp::kNone);
    minute.note_change(before.look.minute, after.look.minute);
  }

  Settings applied_to(Settings settings) const {
    Look& look = settings.look;
    settings.view = view.or_else(settings.view);
    settings.resolution = resolution.or_else(settings.resolution);
    if (shadows.or_else(has_shadows(look)) != has_shadows(look)) look.effects ^= kShadows;
    look.day_runs = day_runs.or_else(look.day_runs);
    if (lamp.made) look.lamp = lamp.value ? Lamp::kCarried : Lamp::kNone;
    look.minute = minute.or_else(look.minute);
    return settings;
  }

  friend bool operator==(const Preferences&, const Preferences&) = default;
  void fields(auto&& visit) {
    visit(view, resolution, shadows, day_runs, lamp, minute, names_aim, stops_collapse,
          natural_types_placed, volume);
  }
  bool valid() const {
    return resolution.value <= Resolution::kAuto && minute.value < kMinutesPerDay &&
           volume <= kGreatestVolume;
  }

 private:
  static bool has_shadows(const Look& look) { return (look.effects & kShadows) != 0; }
};

}  // namespace engine
