#include "host/play/world_keeper.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "engine/storage/memory_flash.hpp"
#include "host/run/import.hpp"
#include "host/support/printable.hpp"
#include "host/world/flash_image.hpp"
#include "host/world/open_store.hpp"

namespace host {
namespace {

using engine::storage::kWorldOffset;
using engine::storage::MemoryFlash;
using engine::storage::Store;
using sim::pins::FlashChip;
using world::Kind;

// One that has only been begun is not yet worth a file.
bool has_a_world(const Store& store) {
  return store.condition() == engine::storage::Condition::kSound &&
         (store.layout().root().file_bytes != 0 || store.journal().directory().size() != 0);
}

void require_library() try { world::prepare_library(); } catch (const std::runtime_error& error) {
  throw std::runtime_error(fmt::format("{}; --no-save plays without saving", error.what()));
}

}  // namespace

WorldKeeper::WorldKeeper(const WorldOptions& options, bool saves, bool for_a_game,
                         const std::optional<world::Reader>& recorded)
    : saves_(saves), source_(options.source.path.value_or("the world")) {
  world_.emplace(saves_ ? open_file(options, for_a_game) : options, recorded);
  if (world_->is_from_recording()) file_.reset();
  if (saves_ && !file_) prepare_new_file(options);
}

// A script must do the same every time, so it does not start where an earlier game left off.
WorldOptions WorldKeeper::open_file(WorldOptions options, bool for_a_game) {
  if (options.source.path) {
    if (!needs_importing(options.source)) file_.emplace(*options.source.path);
    return options;
  }
  if (options.script || options.from_snapshot || !for_a_game) return options;
  require_library();
  options.source.path = world::seed_world(options.seed());
  try {
    files_chosen_.push_back(file_.emplace(*options.source.path).path());
    news_.push_back("This world saves itself in " + name());
  } catch (const world::WorldInUse& error) {
    announce(fmt::format("{}, so edits here go to a copy", error.what()));
  }
  return options;
}

void WorldKeeper::prepare_new_file(const WorldOptions& options) {
  require_library();
  if (!options.source.path) return;
  origin_ = world::Origin::of(*options.source.path);
  stem_ = std::filesystem::path(origin_->name.text()).stem();
  if (const auto earlier = world::worlds_made_from(*origin_); !earlier.empty()) {
    announce(fmt::format("Your last edits to {} are in {}; play that to go on with them", source_,
                         earlier.front().string()));
  }
}

void WorldKeeper::load_into(FlashChip& chip) {
  world_->load_into(chip);
  auto flash = MemoryFlash::read_only(chip.bytes().subspan(kWorldOffset));
  if (world::OpenStore store(flash); has_a_world(*store)) note_progress(*store);
}

void WorldKeeper::keep_saves(const FlashChip& chip) {
  if (!saves_) return;
  const bool lost = file_ && !file_->is_in_place();
  if (!lost && &chip == chip_ && chip.writes() == chip_writes_) return;
  follow(chip.bytes().subspan(kWorldOffset), lost);
  chip_ = &chip;
  chip_writes_ = chip.writes();
}

// Reads the flash as the firmware would after a power cut, so only whole commits are seen.
void WorldKeeper::follow(world::Bytes bytes, bool file_is_lost) {
  auto flash = MemoryFlash::read_only(bytes);
  world::OpenStore store(flash);
  if (!has_a_world(*store)) return;

  const std::uint32_t stamp = store->layout().root().stamp;
  if (stamp != stamp_.value_or(stamp)) {
    if (file_) file_->compact();
    stem_ = "world";
    origin_.reset();
    start_file(bytes, "The new world");
  } else if (file_is_lost) {
    stem_ = file_->path().stem().string() + "-rescued";
    start_file(bytes, name() + " was moved, deleted or replaced, so the world");
  } else {
    std::deque<world::Image> payloads;
    const std::vector<world::Record> saves =
        world::journal_records(*store, next_, payloads, name());
    if (file_) {
      add(saves);
    } else if (std::ranges::any_of(saves, [this](auto& save) { return is_an_edit(save); })) {
      start_file(bytes, "With your edits, this world");
    }
  }
  note_progress(*store);
}

bool WorldKeeper::is_an_edit(const world::Record& record) const {
  const Kind kind = record.key.kind;
  if (engine::WorldSettings settings; kind == Kind::kSettings) {
    return engine::storage::unpack(record.payload, settings) && settings != world_->settings();
  }
  return kind == Kind::kChunk || kind == Kind::kBlockType || kind == Kind::kDesign ||
         kind == Kind::kBreed;
}

void WorldKeeper::start_file(world::Bytes flash, const std::string& why) {
  file_.emplace(world::add_to_library(world::world_in_flash(flash, name()), stem_, origin_));
  files_chosen_.push_back(name());
  kept_.clear();
  announce(fmt::format("{} is saved in {}", why, name()));
}

void WorldKeeper::add(std::vector<world::Record> saves) {
  std::erase_if(saves, [this](const world::Record& record) {
    const auto kept = kept_.find(record.key);
    return kept != kept_.end() && std::ranges::equal(kept->second, record.payload);
  });
  if (!saves.empty()) file_.value().add(saves);
  for (const auto& [key, payload] : saves) kept_[key].assign(payload.begin(), payload.end());
}

void WorldKeeper::note_progress(Store& store) {
  const auto* const newest = store.journal().directory().newest();
  stamp_ = store.layout().root().stamp;
  next_ = newest != nullptr ? newest->position + 1 : engine::storage::Position{};
}

void WorldKeeper::announce(const std::string& text) {
  tell(text);
  news_.push_back(text);
}

void WorldKeeper::close(const FlashChip& chip) {
  keep_saves(chip);
  if (file_) file_->compact();
  keep_saves(chip);  // the file may have been taken away just as it was written
  for (const std::string& path : files_chosen_) {
    if (std::error_code absent; std::filesystem::exists(path, absent)) tell("saved in " + path);
  }
}

}  // namespace host
