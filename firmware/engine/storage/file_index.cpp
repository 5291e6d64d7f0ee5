#include "engine/storage/file_index.hpp"

#include <algorithm>

namespace engine::storage {

FileIndex::FileIndex(Flash& flash, const Layout& layout, Arena& arena, std::uint32_t cached_pages)
    : flash_(flash),
      layout_(layout),
      pages_(arena.take<IndexPage>(cached_pages)),
      offsets_(arena.take<std::uint32_t>(cached_pages)) {}

Condition FileIndex::open() {
  close();
  const std::uint32_t file_bytes = layout_.root().file_bytes;
  if (file_bytes == 0) return Condition::kSound;

  FileHeader header;
  if (!layout_.read_file(flash_, 0, buffer_of(header))) return Condition::kDamaged;
  const Condition condition = header.condition();
  if (condition == Condition::kNewer) return condition;
  const std::uint32_t leaves =
      header.records / IndexPage::kEntries + (header.records % IndexPage::kEntries != 0 ? 1 : 0);
  if (condition != Condition::kSound || header.index_end != file_bytes ||
      header.length != file_bytes ||
      leaves > (header.index_end - header.index_start) / sizeof(IndexPage)) {
    return Condition::kDamaged;
  }
  header_ = header;
  leaves_end_ = header.index_start + leaves * sizeof(IndexPage);
  return Condition::kSound;
}

void FileIndex::close() {
  std::ranges::fill(offsets_, 0);
  header_ = {};
  damaged_ = false;
}

FileIndex::Cursor FileIndex::seek(const Key& key) {
  if (header_.records == 0) return {};
  for (std::uint32_t offset = header_.index_end - sizeof(IndexPage);;) {
    const IndexPage* const page = fetch(offset);
    if (page == nullptr) return {Cursor::kFlashBusy};
    const std::span entries(page->entries.data(), page->count);
    auto entry = std::ranges::lower_bound(entries, key, {}, &IndexEntry::key);
    if (page->height == 0 || entries.empty()) return at(offset, entry - entries.begin());

    if (entry != entries.begin() && (entry == entries.end() || entry->key != key)) --entry;
    // A page comes after its children, so the descent ends whatever the flash holds.
    if (entry->offset >= offset || entry->offset < header_.index_start) {
      damaged_ = true;
      return {};
    }
    offset = entry->offset;
  }
}

FileIndex::Cursor FileIndex::at(std::uint32_t page_offset, std::uint32_t slot) {
  for (; page_offset < leaves_end_; page_offset += sizeof(IndexPage), slot = 0) {
    const IndexPage* const page = fetch(page_offset);
    if (page == nullptr) return {Cursor::kFlashBusy};
    if (slot < page->count) return {Cursor::kAtEntry, page->entries[slot], page_offset, slot};
  }
  return {};
}

const IndexPage* FileIndex::fetch(std::uint32_t offset) {
  const std::uint32_t place = offset / sizeof(IndexPage) % pages_.size();
  IndexPage& page = pages_[place];
  if (offsets_[place] == offset) return &page;
  if (!layout_.has_at_hand(flash_, offset, sizeof page)) return nullptr;
  offsets_[place] = offset;
  if (!layout_.read_file(flash_, offset, buffer_of(page)) || !is_sealed(page) ||
      page.count > IndexPage::kEntries) {
    page.count = 0;
    damaged_ = true;
  }
  return &page;
}

}  // namespace engine::storage
