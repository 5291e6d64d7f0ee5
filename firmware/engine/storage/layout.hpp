// How the flash's sectors are shared between the two roots, a world's file and its journal.
#pragma once

#include <cstdint>
#include <optional>

#include "engine/storage/flash.hpp"
#include "engine/storage/format.hpp"

namespace engine::storage {

// Where the world begins in the chip, above the bitstream and the firmware. It has all the rest.
inline constexpr std::uint32_t kWorldOffset = 3 << 20;

// A file leaves at least the first to the journal, which uses at most the second.
inline constexpr std::uint32_t kLeastJournalSectors = 64;
inline constexpr std::uint32_t kMostJournalSectors = 4096;

constexpr std::uint32_t sectors_for(std::uint32_t bytes) {
  return bytes / Flash::kSectorBytes + (bytes % Flash::kSectorBytes != 0 ? 1 : 0);
}

// The longest file that a flash has room for, given its size from kWorldOffset on.
constexpr std::uint32_t largest_file(std::uint32_t flash_bytes) {
  constexpr std::uint32_t kKept = (Root::kSectors + kLeastJournalSectors) * Flash::kSectorBytes;
  return flash_bytes > kKept ? flash_bytes - kKept : 0;
}

class Layout {
 public:
  Layout() = default;
  Layout(const Root& root, std::uint32_t flash_bytes);

  // Reads the roots of an idle flash. Unless the result is kSound, the layout has no file.
  Condition read(Flash& flash);

  const Root& root() const { return root_; }
  // The address of the root that does not count.
  std::uint32_t spare_root() const { return spare_root_; }

  // `offset` lies in the file's sectors.
  std::uint32_t file_address(std::uint32_t offset) const;
  // False if the file ends too soon.
  bool read_file(Flash& flash, std::uint32_t offset, Buffer bytes) const;
  // Whether that would not wait.
  bool has_at_hand(Flash& flash, std::uint32_t offset, std::uint32_t bytes) const;
  bool holds_file(std::uint32_t sector) const;

  // The journal goes round the sectors that are left, in rising order.
  std::uint32_t journal_sectors() const { return journal_sectors_; }
  std::uint32_t journal_address(std::uint32_t sequence) const;
  // Which of them `sector` is.
  std::optional<std::uint32_t> journal_place(std::uint32_t sector) const;

 private:
  Root root_;
  std::uint32_t spare_root_ = 0;
  std::uint32_t journal_sectors_ = 0;
};

}  // namespace engine::storage
