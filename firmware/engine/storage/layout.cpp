#include "engine/storage/layout.hpp"

#include <algorithm>

namespace engine::storage {
namespace {

// Whether the extents rise, hold the file exactly, and leave room for a journal.
bool fits(const Root& root, std::uint32_t flash_bytes) {
  const std::uint32_t sectors = flash_bytes / Flash::kSectorBytes;
  std::uint32_t next = Root::kSectors, total = 0;
  for (const Extent& extent : root.extents) {
    if (extent.count == 0) continue;
    if (extent.first < next || extent.first > sectors || extent.count > sectors - extent.first) {
      return false;
    }
    next = extent.end();
    total += extent.count;
  }
  return total == sectors_for(root.file_bytes) &&
         Root::kSectors + total + kLeastJournalSectors <= sectors;
}

}  // namespace

Layout::Layout(const Root& root, std::uint32_t flash_bytes) : root_(root) {
  const std::uint32_t sectors = flash_bytes / Flash::kSectorBytes;
  const std::uint32_t taken = std::min(sectors, Root::kSectors + sectors_for(root.file_bytes));
  journal_sectors_ = std::min(sectors - taken, kMostJournalSectors);
}

Condition Layout::read(Flash& flash) {
  Condition condition = Condition::kNoWorld;
  std::optional<Root> latest;
  std::uint32_t spare = 0;
  for (std::uint32_t sector = 0; sector < Root::kSectors && flash.size() != 0; ++sector) {
    Root root;
    flash.read(sector * Flash::kSectorBytes, buffer_of(root));
    if (root.magic != Root::kMagic) continue;
    condition = Condition::kDamaged;
    if (!is_sealed(root) || (latest && root.generation <= latest->generation)) continue;
    latest = root;
    spare = (1 - sector) * Flash::kSectorBytes;
  }

  Root root = latest.value_or(Root{});
  if (root.version > kFormatVersion) {
    condition = Condition::kNewer;
  } else if (latest && fits(root, flash.size())) {
    condition = Condition::kSound;
  }
  if (condition != Condition::kSound) {
    root.file_bytes = 0;
    root.extents = {};
  }
  *this = Layout(root, flash.size());
  spare_root_ = spare;
  return condition;
}

std::uint32_t Layout::file_address(std::uint32_t offset) const {
  const Extent* extent = root_.extents.data();
  while (offset >= extent->count * Flash::kSectorBytes) {
    offset -= extent++->count * Flash::kSectorBytes;
  }
  return extent->first * Flash::kSectorBytes + offset;
}

bool Layout::read_file(Flash& flash, std::uint32_t offset, Buffer bytes) const {
  if (offset > root_.file_bytes || bytes.size() > root_.file_bytes - offset) return false;
  while (!bytes.empty()) {
    const std::size_t count =
        std::min<std::size_t>(bytes.size(), Flash::kSectorBytes - offset % Flash::kSectorBytes);
    flash.read(file_address(offset), bytes.first(count));
    bytes = bytes.subspan(count);
    offset += count;
  }
  return true;
}

// Only a chip's file has several extents, and a chip does not look at the address.
bool Layout::has_at_hand(Flash& flash, std::uint32_t offset, std::uint32_t bytes) const {
  if (offset >= root_.file_bytes) return true;
  return flash.has_at_hand(file_address(offset), std::min(bytes, root_.file_bytes - offset));
}

bool Layout::holds_file(std::uint32_t sector) const {
  return std::ranges::any_of(root_.extents, [sector](const Extent& extent) {
    return sector - extent.first < extent.count;
  });
}

std::uint32_t Layout::journal_address(std::uint32_t sequence) const {
  std::uint32_t sector = Root::kSectors + sequence % journal_sectors_;
  for (const Extent& extent : root_.extents) {
    if (extent.first <= sector) sector += extent.count;
  }
  return sector * Flash::kSectorBytes;
}

std::optional<std::uint32_t> Layout::journal_place(std::uint32_t sector) const {
  if (sector < Root::kSectors || holds_file(sector)) return std::nullopt;
  std::uint32_t place = sector - Root::kSectors;
  for (const Extent& extent : root_.extents) {
    if (extent.first < sector) place -= extent.count;
  }
  if (place >= journal_sectors_) return std::nullopt;
  return place;
}

}  // namespace engine::storage
