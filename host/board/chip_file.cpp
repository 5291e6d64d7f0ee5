#include "host/board/chip_file.hpp"

#include <fcntl.h>
#include <sys/file.h>

#include <algorithm>
#include <bit>
#include <cerrno>
#include <stdexcept>

#include "engine/storage/layout.hpp"
#include "host/volume/file.hpp"
#include "host/world/reader.hpp"

namespace host::board {

ChipFile::ChipFile(const std::filesystem::path& path, sim::pins::FlashChip& chip)
    : path_(path), output_(path), chip_(chip) {
  if (volume::extension_of(path.string()) == ".vxb" ||
      world::looks_like_world(peek(path, 0, sizeof(engine::storage::FileHeader)))) {
    throw std::runtime_error(path.string() + ": --flash takes a chip's file, not a world's");
  }
  lock();
  if (!existed()) return;
  const std::string bytes = read_file(path);
  if (!std::has_single_bit(bytes.size()) || bytes.size() <= engine::storage::kWorldOffset ||
      bytes.size() > sim::pins::FlashChip::kUsualSize) {
    throw std::runtime_error(path.string() + ": a flash chip has 4, 8 or 16 MiB");
  }
  chip.resize(bytes.size());
  std::ranges::copy(bytes, chip.bytes().begin());
}

void ChipFile::save() {
  output_.stage({reinterpret_cast<const char*>(chip_.bytes().data()), chip_.bytes().size()});
  output_.commit();
  lock();
}

// Of two boards on one file, the last to stop would undo what the other had saved.
void ChipFile::lock() {
  if (std::error_code ignored; !exists(path_, ignored)) return;
  lock_ = Descriptor(open(path_.c_str(), O_RDONLY | O_CLOEXEC));
  if (!lock_.is_open()) throw std::system_error(errno, std::generic_category(), path_.string());
  if (flock(lock_.number(), LOCK_EX | LOCK_NB) != 0) {
    throw std::runtime_error(path_.string() + ": another simulated board has this chip");
  }
}

}  // namespace host::board
