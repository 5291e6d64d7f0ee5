#include "engine/card/folder.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace engine::card {
namespace {

constexpr unsigned kShortNameBytes = 11, kAttributes = 11, kCases = 12, kChecksum = 13;
constexpr std::uint8_t kReadOnly = 0x01, kHidden = 0x02, kLabel = 0x08, kFolder = 0x10,
                       kLongName = 0x0F;
constexpr std::uint8_t kDeleted = 0xE5;

char shown(unsigned letter) {
  return letter >= ' ' && letter <= '~' ? static_cast<char>(letter) : '?';
}
char lower(char letter) {
  return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter | 0x20) : letter;
}

bool names_a_world(std::string_view name) {
  constexpr std::string_view kEnding = ".vxb";
  return name.size() > kEnding.size() && name.front() != '.' &&
         std::ranges::equal(name.end() - kEnding.size(), name.end(), kEnding.begin(), kEnding.end(),
                            {}, lower);
}

}  // namespace

// Empty at the folder's end.
storage::Bytes Folder::next_entry() {
  constexpr std::uint32_t kMostEntries = 65536;
  Blocks& blocks = volume_.blocks;
  if (offset_ == volume_.blocks_per_cluster() * storage::Disk::kBlockBytes) {
    if (volume_.ends_chain(cluster_)) return {};
    cluster_ = volume_.next(cluster_);
    offset_ = 0;
  }
  if (!volume_.is_cluster(cluster_) || entries_++ == kMostEntries) blocks.fail(Trouble::kDamaged);
  const storage::Bytes entry =
      blocks.load(volume_.first_block_of(cluster_) + offset_ / storage::Disk::kBlockBytes)
          .subspan(offset_ % storage::Disk::kBlockBytes, File::kEntryBytes);
  if (entry[0] == 0) return {};
  offset_ += File::kEntryBytes;
  return entry;
}

void Folder::take_part_of_name(storage::Bytes entry) {
  static constexpr std::array<std::uint8_t, kLettersPerEntry> kPlaces{1,  3,  5,  7,  9,  14, 16,
                                                                      18, 20, 22, 24, 28, 30};
  const unsigned part = entry[0] & 0x3F;
  const bool begins = (entry[0] & 0x40) != 0;
  const bool follows = begins || (part + 1 == last_part_ && entry[kChecksum] == checksum_);
  last_part_ = follows && part * kLettersPerEntry <= kLongestName ? part : 0;
  if (last_part_ == 0) return;
  checksum_ = entry[kChecksum];
  if (begins) name_[part * kLettersPerEntry] = 0;
  char* next = &name_[(part - 1) * kLettersPerEntry];
  for (const unsigned place : kPlaces) {
    const unsigned letter = entry[place] | entry[place + 1] << 8;
    *next++ = letter == 0 ? '\0' : shown(letter);
  }
}

std::string_view Folder::name_of(storage::Bytes entry) {
  std::uint8_t checksum = 0;
  for (const std::uint8_t byte : entry.first(kShortNameBytes))
    checksum = std::rotr(checksum, 1) + byte;
  if (std::exchange(last_part_, 0) == 1 && checksum == checksum_) return name_.data();

  constexpr unsigned kStemBytes = 8, kLowerStem = 0x08, kLowerEnding = 0x10;
  std::size_t length = 0;
  for (unsigned at = 0; at < kShortNameBytes; ++at) {
    if (at == kStemBytes) name_[length++] = '.';
    const bool is_lower = (entry[kCases] & (at < kStemBytes ? kLowerStem : kLowerEnding)) != 0;
    if (entry[at] != ' ') name_[length++] = is_lower ? lower(shown(entry[at])) : shown(entry[at]);
  }
  return {name_.data(), length};
}

std::optional<File> Folder::next_world() {
  for (storage::Bytes entry = next_entry(); !entry.empty(); entry = next_entry()) {
    if (entry[0] == kDeleted) {
      last_part_ = 0;
    } else if ((entry[kAttributes] & 0x3F) == kLongName) {
      take_part_of_name(entry);
    } else if (const std::string_view name = name_of(entry);
               (entry[kAttributes] & (kHidden | kLabel | kFolder)) == 0 && names_a_world(name)) {
      const Blocks& blocks = volume_.blocks;
      File file{.is_read_only = (entry[kAttributes] & kReadOnly) != 0,
                .entry_cluster = cluster_,
                .entry_offset = offset_ - File::kEntryBytes};
      const unsigned at = file.entry_offset % storage::Disk::kBlockBytes;
      file.first_cluster = blocks.get(at + 20, 2) << 16 | blocks.get(at + 26, 2);
      file.size = blocks.get(at + File::kSizeField, 4);
      file.name_length = std::min(name.size(), file.letters.size());
      std::copy_n(name.begin(), file.name_length, file.letters.begin());
      return file;
    }
  }
  return std::nullopt;
}

}  // namespace engine::card
