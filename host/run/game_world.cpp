#include "host/run/game_world.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <stdexcept>

#include "host/run/import.hpp"
#include "host/support/printable.hpp"
#include "host/volume/pipeline.hpp"
#include "host/world/flash_image.hpp"

namespace host {
namespace {

using engine::storage::kWorldOffset;
using sim::pins::FlashChip;

// The least that a simulated chip has to spare for one sitting's edits.
constexpr std::size_t kJournalBytes = 4 << 20;
constexpr std::size_t kLargestWorld = FlashChip::kLargestSize - kWorldOffset - kJournalBytes;

}  // namespace

GameWorld::GameWorld(const WorldOptions& options, const std::optional<world::Reader>& recorded) {
  const WorldSource& source = options.source;
  settings_ = engine::WorldSettings::for_new_world(options.seed());
  if (source.path) {
    is_a_model_ = volume::recognise(*source.path) != volume::kWorldFormat;
    take(needs_importing(source) ? import_as_world(source) : world::Reader(*source.path));
    options.once_read();
  }
  if (!recorded || is_a_model_ || options.from_snapshot) return;

  const bool is_named = source.path || options.given_seed;
  engine::WorldSettings asked_for = settings_;
  asked_for.creature_density = recorded->settings().creature_density;  // the menu changes that
  if ((is_named && recorded->settings() != asked_for) || recorded->image() == file_) return;
  if (source.path) {
    tell(fmt::format("{} is played in the world that it carries, since {} is no longer the same",
                     options.script.value().string(), source.path->string()));
  }
  take(*recorded);
  is_from_recording_ = true;
}

void GameWorld::take(const world::Reader& world) {
  settings_ = world.settings();
  place_ = world.get<engine::storage::Place>(world::Key::player());
  if (!place_) place_ = world.get<engine::storage::Place>(world::Key::start());
  preferences_ = {};
  if (!engine::storage::unpack(world.find(world::Key::preferences()), preferences_))
    preferences_ = {};
  file_ = world.image();
  if (file_.size() > kLargestWorld) {
    throw std::runtime_error(
        fmt::format("{}: the world has {} bytes, and the largest simulated flash has room for {}",
                    world.name(), file_.size(), kLargestWorld));
  }
}

void GameWorld::load_into(FlashChip& chip) const {
  constexpr std::uint32_t kStamp = 1;  // any will do on a new chip
  if (file_.empty()) return;
  const world::Image image = world::flash_image(file_, kStamp);
  const std::size_t wanted = std::bit_ceil(kWorldOffset + image.size() + kJournalBytes);
  if (wanted > chip.bytes().size()) chip.resize(std::min(wanted, FlashChip::kLargestSize));
  chip.load(kWorldOffset, image);
}

}  // namespace host
