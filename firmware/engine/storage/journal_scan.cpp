#include "engine/storage/journal_scan.hpp"

#include <algorithm>
#include <optional>

namespace engine::storage {
namespace {

// Calls `take` for each sound header that `wanted` accepts by its stamp and sequence. The others
// are not read in full, which makes the search of 13 MiB take some 30 ms.
void for_each_sector(Flash& flash, const Layout& layout, Extent places, auto wanted, auto take) {
  constexpr std::size_t kFirstBytes = offsetof(SectorHeader, oldest);
  for (std::uint32_t place = places.first; place < places.end(); ++place) {
    const std::uint32_t address = layout.journal_address(place);
    SectorHeader header;
    flash.read(address, buffer_of(header).first(kFirstBytes));
    if (!wanted(header)) continue;
    flash.read(address, buffer_of(header));
    if (is_sealed(header)) take(header);
  }
}

class Scanner {
 public:
  Scanner(Flash& flash, const Layout& layout, Directory& directory,
          std::span<Directory::Entry> scratch)
      : flash_(flash), layout_(layout), directory_(directory), pending_(scratch) {}

  JournalScan run() {
    std::optional<SectorHeader> newest;
    for_each_sector(
        flash_, layout_, {0, layout_.journal_sectors()},
        [&](const SectorHeader& header) {
          return header.stamp == layout_.root().stamp &&
                 (!newest || header.sequence > newest->sequence);
        },
        [&](const SectorHeader& header) { newest = header; });
    if (!newest) return {};

    const std::uint32_t earlier =
        std::min(newest->sequence - newest->oldest, layout_.journal_sectors() - 1);
    const std::uint32_t first = result_.next_sector = newest->sequence - earlier;
    for (std::uint32_t count = 0; count <= earlier; ++count) read_sector(first + count);
    return result_;
  }

 private:
  void read_sector(std::uint32_t sequence) {
    const std::uint32_t address = layout_.journal_address(sequence);
    SectorHeader header;
    flash_.read(address, buffer_of(header));
    if (!is_sealed(header) || header.stamp != layout_.root().stamp || header.sequence != sequence) {
      return break_off();
    }
    if (header.continued != owed_) break_off();

    std::uint32_t offset = header.continued;
    while (offset <= Position::kSectorRoom - sizeof(RecordHeader)) {
      RecordHeader record;
      flash_.read(address + sizeof header + offset, buffer_of(record));
      if (!is_sealed(record) || record.size > kLargestPayload) return break_off();
      const Position here{sequence, offset};
      ++result_.serial;
      if (record.key.kind == Kind::kCommit) {
        commit(Commit::from(record.key), here);
      } else {
        pending_[pending_count_++ % pending_.size()] = {record.key, here, record.size,
                                                        result_.serial};
      }
      offset += record.total_bytes();
    }
    owed_ = offset - std::min(offset, Position::kSectorRoom);
  }

  // A transaction has no gaps, so whatever came before one is not part of what follows.
  void break_off() { owed_ = pending_count_ = 0; }

  // A commit that failed its check when written, and was repeated, may yet read well.
  void commit(const Commit& commit, Position here) {
    const std::uint32_t count =
        std::min<std::uint32_t>({commit.records, pending_count_, std::uint32_t(pending_.size())});
    const auto record = [&](std::uint32_t index) {
      return pending_[(pending_count_ - count + index) % pending_.size()];
    };
    const bool follows = whole_from_ && commit.number - result_.commits <= 1;
    if (!follows || count != commit.records) whole_from_ = count > 0 ? record(0).position : here;

    for (std::uint32_t index = 0; index < count; ++index) {
      if (!directory_.put(record(index))) result_.overflowed = true;
    }
    pending_count_ = 0;
    result_.next_sector = here.sequence + 1;
    result_.commits = commit.number;
    result_.damaged = result_.overflowed || commit.oldest < whole_from_;
  }

  Flash& flash_;
  const Layout& layout_;
  Directory& directory_;
  std::span<Directory::Entry> pending_;  // a ring of the last records since a commit
  std::uint32_t pending_count_ = 0;
  std::uint32_t owed_ = 0;              // bytes of the last record that belong in the next sector
  std::optional<Position> whole_from_;  // no committed record from here on has been missed
  JournalScan result_;
};

}  // namespace

JournalScan scan_journal(Flash& flash, const Layout& layout, Directory& directory,
                         std::span<Directory::Entry> scratch) {
  return Scanner(flash, layout, directory, scratch).run();
}

std::uint32_t highest_stamp(Flash& flash, const Layout& layout, Extent places,
                            std::uint32_t least) {
  constexpr std::uint32_t kBlank = UINT32_MAX;
  for_each_sector(
      flash, layout, places,
      [&](const SectorHeader& header) { return header.stamp > least && header.stamp != kBlank; },
      [&](const SectorHeader& header) { least = header.stamp; });
  return least;
}

}  // namespace engine::storage
