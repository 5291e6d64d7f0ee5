#include "host/game_world.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <stdexcept>

#include "engine/storage/memory_flash.hpp"
#include "host/import.hpp"
#include "host/world/flash_image.hpp"
#include "host/world/open_store.hpp"

namespace host {
namespace {

using engine::storage::kWorldOffset;
using sim::pins::FlashChip;

// The least that a simulated chip has to spare for one sitting's edits.
constexpr std::size_t kJournalBytes = 4 << 20;
constexpr std::size_t kLargestWorld = FlashChip::kLargestSize - kWorldOffset - kJournalBytes;

}  // namespace

GameWorld::GameWorld(const Options& options, Use use) {
  settings_.seed = options.seed;
  if (!options.world) return;
  const bool imported = needs_importing(options);
  if (use == Use::kPlay && !imported) file_.emplace(*options.world);
  const world::Reader reader = imported ? import_as_world(options) : world::Reader(*options.world);
  name_ = options.world->string();
  settings_ = reader.settings();
  place_ = reader.get<engine::storage::Place>(world::Key::player());
  if (!place_) place_ = reader.get<engine::storage::Place>(world::Key::start());
  const world::Image file = reader.image();
  if (file.size() > kLargestWorld) {
    throw std::runtime_error(
        fmt::format("{}: the world has {} bytes, and the largest simulated flash has room for {}",
                    name_, file.size(), kLargestWorld));
  }
  image_ = world::flash_image(file, kStamp);
}

Options GameWorld::with_its_seed(Options options) const {
  options.seed = settings_.seed;
  return options;
}

void GameWorld::load_into(FlashChip& chip) const {
  if (image_.empty()) return;
  const std::size_t wanted = std::bit_ceil(kWorldOffset + image_.size() + kJournalBytes);
  if (wanted > chip.bytes().size()) chip.resize(std::min(wanted, FlashChip::kLargestSize));
  chip.load(kWorldOffset, image_);
}

// Reads the flash as the firmware would after a power cut, so only whole commits are seen.
void GameWorld::keep_saves(const FlashChip& chip) {
  if (!file_ || (&chip == chip_ && chip.writes() == chip_writes_)) return;
  chip_ = &chip;
  chip_writes_ = chip.writes();

  const world::Bytes bytes = chip.bytes().subspan(kWorldOffset);
  auto flash = engine::storage::MemoryFlash::read_only(bytes);
  world::OpenStore store(flash);
  const engine::storage::Root& root = store->layout().root();
  const auto* const newest = store->journal().directory().newest();
  // A world that has only been begun does not yet replace the file's.
  if (store->condition() != engine::storage::Condition::kSound) return;
  if (root.file_bytes == 0 && newest == nullptr) return;

  if (root.stamp != stamp_) {
    file_->replace(world::world_in_flash(bytes, name_));
    stamp_ = root.stamp;
    kept_.clear();
  } else {
    std::deque<world::Image> payloads;
    std::vector<world::Record> saves = world::journal_records(*store, next_, payloads, name_);
    std::erase_if(saves, [this](const world::Record& record) {
      const auto kept = kept_.find(record.key);
      return kept != kept_.end() && std::ranges::equal(kept->second, record.payload);
    });
    if (!saves.empty()) file_->add(saves);
    for (const auto& [key, payload] : saves) kept_[key].assign(payload.begin(), payload.end());
  }
  next_ = newest != nullptr ? newest->position + 1 : engine::storage::Position{};
}

void GameWorld::close() {
  if (file_) file_->compact();
}

}  // namespace host
