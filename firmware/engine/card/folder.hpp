// The worlds in a card's top folder.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "engine/card/volume.hpp"

namespace engine::card {

struct File {
  static constexpr unsigned kEntryBytes = 32, kSizeField = 28;

  // As much as fits, with a ? for what is not printable ASCII.
  std::string_view name() const { return {letters.data(), name_length}; }

  std::array<char, 56> letters{};
  std::uint8_t name_length = 0;
  bool is_read_only = false;
  std::uint32_t first_cluster = 0;
  std::uint32_t size = 0;
  // Where its entry is: a cluster of the folder, and the bytes into that.
  std::uint32_t entry_cluster = 0;
  std::uint32_t entry_offset = 0;
};

class Folder {
 public:
  explicit Folder(Volume& volume) : volume_(volume), cluster_(volume.root()) {}

  // The next file whose name ends in .vxb, in any case. Hidden ones are left out, and so are those
  // that begin with a full stop, as macOS leaves beside each.
  std::optional<File> next_world();

 private:
  static constexpr unsigned kLettersPerEntry = 13, kLongestName = 20 * kLettersPerEntry;

  storage::Bytes next_entry();
  void take_part_of_name(storage::Bytes entry);
  std::string_view name_of(storage::Bytes entry);

  Volume& volume_;
  std::uint32_t cluster_;
  std::uint32_t offset_ = 0, entries_ = 0;  // of the next entry in its cluster; and those before

  // A long name comes in parts, from its last, before the file's own entry.
  std::array<char, kLongestName + 1> name_{};
  unsigned last_part_ = 0;  // 0 if there is no name under way
  std::uint8_t checksum_ = 0;
};

}  // namespace engine::card
