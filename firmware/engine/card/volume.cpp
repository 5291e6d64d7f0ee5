#include "engine/card/volume.hpp"

#include <algorithm>
#include <bit>

namespace engine::card {
namespace {

// The boot block's fields.
constexpr unsigned kJumpCode = 0, kMaker = 3, kBytesPerBlock = 11, kBlocksPerCluster = 13,
                   kReserved = 14, kTables = 16, kRootEntries = 17, kFewBlocks = 19,
                   kManyBlocks = 32, kTableBlocks = 36, kFlags = 40, kRootCluster = 44, kHints = 48,
                   kBackup = 50, kSignature = 510;
constexpr std::uint32_t kBootSignature = 0xAA55, kUnmirrored = 0x80, kEntryBits = 0x0FFF'FFFF;
// Where its backup is: as a rule, and by turns while only one table counts.
constexpr unsigned kUsualBackup = 6, kPassingBackup = 9;

}  // namespace

Volume::Volume(storage::Disk& card) : blocks(card) {
  Trouble found = find_in_partitions();
  if (found == Trouble::kNotFat32) found = find_at(0);
  if (found != Trouble::kNone) blocks.fail(found);
}

Trouble Volume::find_in_partitions() {
  constexpr unsigned kFirstEntry = 446, kEntryBytes = 16, kGuidScheme = 0xEE;
  Trouble found = Trouble::kNotFat32;
  for (unsigned entry = kFirstEntry; entry < kSignature && found != Trouble::kNone;
       entry += kEntryBytes) {
    blocks.load(0);
    const std::uint32_t type = blocks.get(entry + 4, 1), start = blocks.get(entry + 8, 4);
    if (blocks.get(kSignature, 2) != kBootSignature || blocks.get(entry, 1) % 0x80 != 0) break;
    if (type == 0 || start == 0) continue;
    found = std::min(found, type == kGuidScheme ? find_in_guid_partitions() : find_at(start));
  }
  return found;
}

// macOS puts a FAT32 for firmware first, which has another type.
Trouble Volume::find_in_guid_partitions() {
  constexpr std::uint32_t kBasicData = 0xEBD0'A0A2, kEntryBytes = 128, kEntriesSearched = 16;
  blocks.load(1);
  const std::uint32_t entries = blocks.get(72, 4);
  Trouble found = Trouble::kNotFat32;
  for (unsigned at = 0; at < kEntriesSearched * kEntryBytes && found != Trouble::kNone;
       at += kEntryBytes) {
    blocks.load(entries + at / storage::Disk::kBlockBytes);
    const unsigned entry = at % storage::Disk::kBlockBytes;
    if (blocks.get(entry, 4) == kBasicData)
      found = std::min(found, find_at(blocks.get(entry + 32, 4)));
  }
  return found;
}

Trouble Volume::find_at(std::uint32_t start) {
  if (std::ranges::equal(blocks.load(start).subspan(kMaker, 5), std::string_view("EXFAT"))) {
    return Trouble::kExFat;
  }
  const std::uint32_t tables = blocks.get(kTables, 1), few = blocks.get(kFewBlocks, 2);
  const std::uint32_t total = few != 0 ? few : blocks.get(kManyBlocks, 4);
  start_ = start;
  reserved_ = blocks.get(kReserved, 2);
  table_blocks_ = blocks.get(kTableBlocks, 4);
  root_ = blocks.get(kRootCluster, 4);
  hints_ = blocks.get(kHints, 2);
  const std::uint32_t cluster_blocks = blocks.get(kBlocksPerCluster, 1);
  const std::uint64_t data = reserved_ + std::uint64_t{tables} * table_blocks_;
  if ((blocks.get(kJumpCode, 1) | 2) != 0xEB || blocks.get(kSignature, 2) != kBootSignature ||
      blocks.get(kBytesPerBlock, 2) != storage::Disk::kBlockBytes ||
      blocks.get(kRootEntries, 2) != 0 || !std::has_single_bit(cluster_blocks) || reserved_ == 0 ||
      data == reserved_ || data >= total) {
    return Trouble::kNotFat32;
  }
  blocks_per_cluster_ = cluster_blocks;
  data_ = static_cast<std::uint32_t>(data);
  clusters_ = (total - data_) / blocks_per_cluster_;
  note_tables();
  const bool is_sound = is_cluster(root_) && total <= UINT32_MAX - start &&
                        (clusters_ + kFirstCluster - 1) / kEntriesPerBlock < table_blocks_;
  return is_sound ? Trouble::kNone : Trouble::kDamaged;
}

// With the boot block loaded. After a change that was cut short, its usual backup has the layout.
void Volume::note_tables() {
  const std::uint32_t shown_from = reserved_;
  const auto is_usual = [this] {
    const std::uint32_t reserved = blocks.get(kReserved, 2), size = blocks.get(kTableBlocks, 4);
    return blocks.get(kTables, 1) == 2 && blocks.get(kBackup, 2) == kUsualBackup &&
           (blocks.get(kFlags, 2) & kUnmirrored) == 0 && hints_ > 0 && hints_ < kUsualBackup &&
           reserved > kPassingBackup + 1 && size <= UINT16_MAX - reserved &&
           reserved + 2 * size == data_;
  };
  is_cut_short_ = blocks.get(kTables, 1) == 1 && blocks.get(kBackup, 2) - kPassingBackup < 2;
  if (is_cut_short_) blocks.load(start_ + kUsualBackup);
  can_be_changed_ = is_usual();
  if (!can_be_changed_) return;
  reserved_ = blocks.get(kReserved, 2);
  table_blocks_ = blocks.get(kTableBlocks, 4);
  table_ = shown_from == reserved_ ? Table::kFirst : Table::kSecond;
}

std::uint32_t Volume::clusters_for(std::uint32_t bytes) const {
  return bytes == 0 ? 0 : (bytes - 1) / (blocks_per_cluster_ * storage::Disk::kBlockBytes) + 1;
}

std::uint32_t Volume::first_block_of(std::uint32_t cluster) const {
  return start_ + data_ + (cluster - kFirstCluster) * blocks_per_cluster_;
}

std::uint32_t Volume::block_of_entry(Table table, std::uint32_t cluster) const {
  return start_ + reserved_ + (table == Table::kSecond ? table_blocks_ : 0) +
         cluster / kEntriesPerBlock;
}

std::uint32_t Volume::next(std::uint32_t cluster) {
  if (!is_cluster(cluster)) blocks.fail(Trouble::kDamaged);
  blocks.load(block_of_entry(table_, cluster));
  return blocks.get(cluster % kEntriesPerBlock * 4, 4) & kEntryBits;
}

// An entry's highest four bits are reserved.
void Volume::link(std::uint32_t cluster, std::uint32_t following) {
  const unsigned offset = cluster % kEntriesPerBlock * 4;
  const std::uint32_t before = next(cluster);
  blocks.set(offset, 4, blocks.get(offset, 4) ^ before ^ following);
}

void Volume::copy_entries(std::uint32_t first, std::uint32_t last) {
  for (std::uint32_t cluster = first; blocks.is_well(); cluster = beyond(cluster)) {
    if (cluster == first || cluster == kFirstCluster || cluster % kEntriesPerBlock == 0) {
      blocks.load(block_of_entry(Table::kFirst, cluster));
      blocks.store_at(block_of_entry(Table::kSecond, cluster));
    }
    if (cluster == last) return;
  }
}

// The backup goes first, to a place that the boot block does not name yet. So the two never differ.
void Volume::write_boot_block(unsigned tables, std::uint32_t reserved, std::uint32_t table_blocks,
                              unsigned backup) {
  blocks.set(kTables, 1, tables);
  blocks.set(kReserved, 2, reserved);
  blocks.set(kTableBlocks, 4, table_blocks);
  blocks.set(kRootCluster, 4, root_);
  blocks.set(kBackup, 2, backup);
  blocks.store_at(start_ + backup);
  blocks.flush();
}

// The other table is hidden among the reserved blocks, or in the unused end of this one.
void Volume::show_only(Table table, std::uint32_t root) {
  blocks.load(start_);
  root_ = root;
  const bool is_first = table == Table::kFirst;
  write_boot_block(1, is_first ? reserved_ : reserved_ + table_blocks_,
                   is_first ? 2 * table_blocks_ : table_blocks_,
                   blocks.get(kBackup, 2) == kPassingBackup ? kPassingBackup + 1 : kPassingBackup);
}

void Volume::show_both() {
  blocks.load(start_);
  write_boot_block(2, reserved_, table_blocks_, kUsualBackup);
  table_ = Table::kFirst;
  is_cut_short_ = false;
}

void Volume::mend() {
  if (!is_cut_short_ || !can_be_changed_) return;
  const Table hidden = table_ == Table::kFirst ? Table::kSecond : Table::kFirst;
  for (std::uint32_t block = 0; block < table_blocks_ && blocks.is_well(); ++block) {
    storage::Disk::Block stale;
    std::ranges::copy(blocks.load(block_of_entry(hidden, 0) + block), stale.begin());
    if (!std::ranges::equal(stale, blocks.load(block_of_entry(table_, 0) + block))) {
      blocks.store_at(block_of_entry(hidden, 0) + block);
    }
  }
  show_both();
}

std::uint32_t Volume::exchange_free_count(std::uint32_t count) {
  constexpr std::uint32_t kHintsSignature = 0x4161'5252;
  constexpr unsigned kFreeCount = 488;
  blocks.load(start_ + hints_);
  if (blocks.get(0, 4) != kHintsSignature) return kUnknown;
  const std::uint32_t before = blocks.get(kFreeCount, 4);
  if (before != count) blocks.set(kFreeCount, 4, count);
  blocks.flush();
  return before;
}

}  // namespace engine::card
