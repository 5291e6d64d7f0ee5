#include "host/board/world_transfer.hpp"

#include <fmt/core.h>

#include "engine/storage/installer.hpp"
#include "host/board/pulled_edits.hpp"
#include "host/board/remote_flash.hpp"
#include "host/world/flash_image.hpp"
#include "host/world/open_store.hpp"

namespace host::board {
namespace {

using namespace engine::storage;

// Opening a store reads the start of every sector, which on this line deserves a bar.
void survey(RemoteFlash& flash, bool show_progress) {
  ProgressBar progress(show_progress, "Searching", flash.size());
  for (std::uint32_t address = 0; address < flash.size(); address += Flash::kSectorBytes) {
    flash.fetch(address, sizeof(SectorHeader));
    progress.advance(Flash::kSectorBytes);
  }
}

}  // namespace

void require_room(const std::string& name, Bytes file, std::uint32_t chip_bytes) {
  const std::uint32_t room = world::largest_file_on(chip_bytes);
  if (file.size() <= room) return;
  throw std::runtime_error(
      fmt::format("{}: the world has {} bytes, and a flash of {} MiB has room for {}", name,
                  file.size(), chip_bytes >> 20, room));
}

void push_world(Rom& rom, const std::string& name, Bytes file, bool force, bool show_progress) {
  require_room(name, file, rom.flash_bytes());
  RemoteFlash flash(rom);
  survey(flash, show_progress);
  world::OpenStore store(flash);
  if (!force && Installer::fit(*store, file.size()) != Installer::Fit::kBeside) {
    throw std::runtime_error(fmt::format(
        "{}: the board's world {}, so it would have to be erased first; --force allows that", name,
        store->condition() == Condition::kSound
            ? "leaves no room beside it ('voxbeam pull' keeps a copy)"
            : "cannot be read"));
  }
  if (!force) require_pulled(*store, name);

  ProgressBar progress(show_progress, "Pushing", file.size());
  Installer installer(*store, file.size());
  while (installer.written() < file.size() && !installer.failed()) {
    progress.advance(installer.write(file.subspan(installer.written())));
  }
  if (!installer.finish(engine::crc32(file))) {
    throw std::runtime_error(fmt::format("{}: the flash has not taken {}", rom.name(), name));
  }
  flash.flush();
}

PulledWorld pull_world(Rom& rom, bool show_progress) {
  RemoteFlash flash(rom);
  survey(flash, show_progress);
  world::OpenStore store(flash);
  std::vector<std::uint32_t> sectors;
  for (std::uint32_t sector = Root::kSectors; sector < sectors_for(flash.size()); ++sector) {
    if (store->uses(sector)) sectors.push_back(sector);
  }

  ProgressBar progress(show_progress, "Pulling", sectors.size() * Flash::kSectorBytes);
  for (const std::uint32_t sector : sectors) {
    flash.fetch(sector * Flash::kSectorBytes, Flash::kSectorBytes);
    progress.advance(Flash::kSectorBytes);
  }
  return {world::world_in_flash(flash.copy(), rom.name()), name_of_edits(*store, rom.name())};
}

}  // namespace host::board
