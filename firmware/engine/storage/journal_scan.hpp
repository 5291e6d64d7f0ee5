// Reads the journal from end to end, whatever power cuts and earlier worlds have left in it.
#pragma once

#include <cstdint>
#include <span>

#include "engine/storage/directory.hpp"

namespace engine::storage {

struct JournalScan {
  std::uint32_t next_sector = 0;  // the first after the last commit; the rest holds nothing
  std::uint32_t commits = 0;      // the number of that commit
  std::uint32_t serial = 0;
  bool damaged = false;     // something that was committed cannot be read
  bool overflowed = false;  // the directory is too small
};

// Fills an empty `directory` from an idle flash. `scratch` has room for one transaction's records.
// It reads no payloads: each was read back before its commit was written.
JournalScan scan_journal(Flash& flash, const Layout& layout, Directory& directory,
                         std::span<Directory::Entry> scratch);

// The highest of `least` and the stamps in those places of the layout's journal.
std::uint32_t highest_stamp(Flash& flash, const Layout& layout, Extent places, std::uint32_t least);

}  // namespace engine::storage
