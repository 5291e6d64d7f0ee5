// What the pages of the menus and the other parts of the game work on.
#pragma once

#include <cstdint>
#include <optional>

#include "engine/play/play.hpp"
#include "game/company.hpp"
#include "game/presenter.hpp"
#include "game/scenery.hpp"
#include "game/settings_keeper.hpp"
#include "game/worlds/shelf.hpp"

namespace game {

enum class Page : std::uint8_t {
  kClosed,
  kMain,
  kTools,
  kBar,
  kPalette,
  kMixer,
  kColour,
  kDesigner,
  kCells,
  kSmart,
  kOfferSlot,
  kSettings,
  kNewWorld,
  kReplaceWorld,
  kStatus,
  kWorlds,
  kCompany,
  kHelp,
};

// A page returns the one to go to, if any.
using Next = std::optional<Page>;

struct Context {
  engine::World& world;
  engine::Play& play;
  Scenery& scenery;
  SettingsKeeper& settings;
  const Presenter& presenter;
  Shelf& shelf;
  Company& company;
};

}  // namespace game
