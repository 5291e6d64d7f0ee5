#include "engine/storage/installer.hpp"

#include <algorithm>
#include <optional>

namespace engine::storage {
namespace {

// A root whose file lies in the first sectors that the store's world does not use.
std::optional<Root> place_beside(const Store& store, std::uint32_t flash_bytes,
                                 std::uint32_t file_bytes) {
  Root root;
  root.file_bytes = file_bytes;
  auto extent = root.extents.begin();
  std::uint32_t wanted = sectors_for(file_bytes);
  for (std::uint32_t sector = 0; wanted > 0; ++sector) {
    if (sector == flash_bytes / Flash::kSectorBytes) return std::nullopt;
    if (store.uses(sector)) continue;
    if (extent->count > 0 && extent->end() != sector && ++extent == root.extents.end()) {
      return std::nullopt;
    }
    if (extent->count++ == 0) extent->first = sector;
    --wanted;
  }
  return root;
}

}  // namespace

Installer::Fit Installer::fit(const Store& store, std::uint32_t file_bytes) {
  const std::uint32_t flash_bytes = store.flash_.size();
  if (largest_file(flash_bytes) == 0 || file_bytes > largest_file(flash_bytes)) {
    return Fit::kTooLarge;
  }
  // There is no telling where a world lies that cannot be read.
  const bool unreadable =
      store.condition() == Condition::kDamaged || store.condition() == Condition::kNewer;
  if (unreadable && file_bytes > 0) return Fit::kInstead;
  return place_beside(store, flash_bytes, file_bytes) ? Fit::kBeside : Fit::kInstead;
}

Installer::Installer(Store& store, std::uint32_t file_bytes)
    : store_(store), writer_(store.flash_) {
  while (store.save_state() == SaveState::kSaving) store.step();
  store.unstage_all();
  store.installing_ = true;

  const Fit how = fit(store, file_bytes);
  failed_ = how == Fit::kTooLarge || (how == Fit::kInstead && !write_root({}));
  if (failed_) return;
  const std::optional<Root> root = place_beside(store, store.flash_.size(), file_bytes);
  if (root) layout_ = Layout(*root, store.flash_.size());
  failed_ = !root;
}

std::uint32_t Installer::write(Bytes bytes) {
  Flash& flash = store_.flash_;
  if (failed_ || flash.busy()) return 0;
  const std::uint32_t file_bytes = layout_.root().file_bytes;
  failed_ = !writer_.check() || bytes.size() > file_bytes - written_;
  if (failed_ || bytes.empty()) return 0;

  const std::uint32_t address = layout_.file_address(written_);
  if (written_ == erased_) {
    // A block takes a fifth of the time of its sectors.
    constexpr std::uint32_t kToLast = Flash::kBlockBytes - Flash::kSectorBytes;
    const bool whole_block = address % Flash::kBlockBytes == 0 && file_bytes - written_ > kToLast &&
                             layout_.file_address(written_ + kToLast) == address + kToLast;
    const std::uint32_t size = whole_block ? Flash::kBlockBytes : Flash::kSectorBytes;
    flash.erase(address, size);
    erased_ += size;
    return 0;
  }
  const std::uint32_t count = writer_.program(address, bytes);
  crc_ = crc32(bytes.first(count), crc_);
  written_ += count;
  return count;
}

bool Installer::finish(std::uint32_t crc) {
  if (failed_) return false;
  store_.flash_.wait();
  failed_ = !writer_.check();
  if (failed_ || written_ != layout_.root().file_bytes || crc != crc_) return false;
  if (written_ > 0 && !holds_compact_world()) return false;
  failed_ = !write_root(layout_.root());
  store_.installing_ = failed_;
  return !failed_;
}

bool Installer::holds_compact_world() {
  FileHeader header;
  return layout_.read_file(store_.flash_, 0, buffer_of(header)) &&
         header.condition() == Condition::kSound && header.index_end == written_ &&
         header.length == written_;
}

bool Installer::write_root(const Root& root) {
  RootWriter writer(store_.flash_, store_.layout_, root);
  do {
    store_.flash_.wait();
  } while (writer.step());
  return !writer.failed() && store_.open() == Condition::kSound;
}

}  // namespace engine::storage
