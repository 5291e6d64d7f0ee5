// Finds records in the file that the flash holds, through a cache of its index's pages.
#pragma once

#include <cstdint>
#include <span>

#include "engine/base/arena.hpp"
#include "engine/storage/layout.hpp"

namespace engine::storage {

class FileIndex {
 public:
  static constexpr std::size_t arena_bytes(std::uint32_t cached_pages) {
    return cached_pages * (sizeof(IndexPage) + 4) + 32;
  }

  // A place among the sorted entries.
  struct Cursor {
    enum State : std::uint8_t { kAtEntry, kAtEnd, kFlashBusy };
    State state = kAtEnd;
    IndexEntry entry{};
    std::uint32_t page = 0;  // its offset in the file
    std::uint32_t slot = 0;
  };

  FileIndex(Flash& flash, const Layout& layout, Arena& arena, std::uint32_t cached_pages);
  // With the flash idle. Unless the result is kSound, the index is empty.
  Condition open();
  void close();

  // The first entry that is not before `key`, and the one after another.
  Cursor seek(const Key& key);
  Cursor next(const Cursor& cursor) { return at(cursor.page, cursor.slot + 1); }
  // Whether a page has failed its check. It counts as empty.
  bool damaged() const { return damaged_; }

 private:
  Cursor at(std::uint32_t page_offset, std::uint32_t slot);
  const IndexPage* fetch(std::uint32_t offset);

  Flash& flash_;
  const Layout& layout_;
  std::span<IndexPage> pages_;
  std::span<std::uint32_t> offsets_;  // of the page in each place of the cache, or 0
  FileHeader header_;
  std::uint32_t leaves_end_ = 0;
  bool damaged_ = false;
};

}  // namespace engine::storage
