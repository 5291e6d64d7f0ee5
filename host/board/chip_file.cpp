#include "host/board/chip_file.hpp"

#include <algorithm>
#include <bit>
#include <stdexcept>
#include <utility>

#include "engine/storage/layout.hpp"
#include "host/support/files.hpp"
#include "host/volume/file.hpp"
#include "host/world/reader.hpp"

namespace host::board {
namespace {

// Of two boards on one file, the last to stop would undo what the other had saved.
world::WorldLock lock_chip(const std::filesystem::path& path) {
  if (volume::extension_of(path.string()) == ".vxb" ||
      world::looks_like_world(peek(path, 0, sizeof(engine::storage::FileHeader)))) {
    throw std::runtime_error(path.string() + ": --flash takes a chip's file, not a world's");
  }
  try {
    return world::WorldLock(path);
  } catch (const world::WorldInUse&) {
    throw std::runtime_error(path.string() + ": another simulated board has this chip");
  }
}

}  // namespace

ChipFile::ChipFile(const std::filesystem::path& path, sim::pins::FlashChip& chip)
    : lock_(lock_chip(path)), chip_(chip), existed_(lock_.file().is_open()) {
  const Draft trial = lock_.draft();
  if (!existed_) return;
  const std::string bytes = read_file(path);
  if (!std::has_single_bit(bytes.size()) || bytes.size() <= engine::storage::kWorldOffset ||
      bytes.size() > sim::pins::FlashChip::kUsualSize) {
    throw std::runtime_error(path.string() + ": a flash chip has 4, 8 or 16 MiB");
  }
  chip.resize(bytes.size());
  std::ranges::copy(bytes, chip.bytes().begin());
}

void ChipFile::save() {
  Draft draft = lock_.draft();
  draft.file().write(0, chip_.bytes());
  lock_.replace(std::move(draft));
}

}  // namespace host::board
