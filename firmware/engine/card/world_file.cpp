#include "engine/card/world_file.hpp"

#include <algorithm>
#include <utility>

#include "engine/storage/flash.hpp"

namespace engine::card {
namespace {

using storage::Disk;
using Table = Volume::Table;

class Lengthening {
 public:
  Lengthening(Volume& volume, File& file, std::uint32_t last_cluster, std::uint32_t size)
      : volume_(volume),
        file_(file),
        root_(volume.root()),
        last_(last_cluster),
        size_(size),
        more_(volume.clusters_for(size) - volume.clusters_for(file.size)) {}

  // Everything but the switch to the longer file, so its new blocks may be written unseen.
  void prepare() {
    find_room();
    free_count_ = volume_.exchange_free_count(Volume::kUnknown);
    volume_.show_only(Table::kFirst, root_);
    hide_first_table_and_entry();
    volume_.work_on(Table::kFirst);
    add_clusters();
    Blocks& blocks = volume_.blocks;
    blocks.load(volume_.first_block_of(file_.entry_cluster) +
                file_.entry_offset / Disk::kBlockBytes);
    blocks.set(file_.entry_offset % Disk::kBlockBytes + File::kSizeField, 4, size_);
    file_.size = size_;
  }

  void commit() {
    volume_.show_only(Table::kFirst, root_);
    for (const std::uint32_t cluster : {file_.entry_cluster, before_entry_, last_}) {
      if (cluster != 0) volume_.copy_entries(cluster, cluster);
    }
    volume_.copy_entries(stand_in_, end_);
    volume_.show_both();
    if (free_count_ != Volume::kUnknown && free_count_ >= more_) {
      volume_.exchange_free_count(free_count_ - more_);
    }
  }

 private:
  // Round the card, as far as the file's own end.
  std::uint32_t free_after(std::uint32_t cluster) {
    while (volume_.blocks.is_well()) {
      cluster = volume_.beyond(cluster);
      if (cluster == last_) volume_.blocks.fail(Trouble::kFull);
      if (volume_.next(cluster) == Volume::kFree) break;
    }
    return cluster;
  }

  // The first free cluster is for the stand-in, and the next ones for the file.
  void find_room() {
    end_ = stand_in_ = free_after(last_);
    unsigned pieces = 0;
    for (std::uint32_t count = 0; count < more_; ++count) {
      const std::uint32_t before = std::exchange(end_, free_after(end_));
      pieces += end_ != before + 1 ? 1 : 0;
    }
    if (pieces >= FileMap::kMostPieces) volume_.blocks.fail(Trouble::kScattered);
  }

  // The second table comes to show the card as it is, but with a stand-in for the cluster of the
  // folder that has the file's entry.
  void hide_first_table_and_entry() {
    for (std::uint32_t block = 0; block < volume_.blocks_per_cluster(); ++block) {
      volume_.blocks.load(volume_.first_block_of(file_.entry_cluster) + block);
      volume_.blocks.store_at(volume_.first_block_of(stand_in_) + block);
    }
    for (std::uint32_t at = root_; at != file_.entry_cluster && volume_.blocks.is_well();
         at = volume_.next(at)) {
      before_entry_ = at;
    }
    const std::uint32_t after_entry = volume_.next(file_.entry_cluster);
    volume_.work_on(Table::kSecond);
    volume_.link(stand_in_, after_entry);
    volume_.link(file_.entry_cluster, Volume::kFree);
    if (before_entry_ != 0) volume_.link(before_entry_, stand_in_);
    volume_.show_only(Table::kSecond, before_entry_ != 0 ? root_ : stand_in_);
  }

  void add_clusters() {
    std::uint32_t tip = last_;
    for (std::uint32_t count = 0; count < more_; ++count) {
      const std::uint32_t added = free_after(count == 0 ? stand_in_ : tip);
      volume_.link(std::exchange(tip, added), added);
    }
    volume_.link(tip, Volume::kEndOfChain);
  }

  Volume& volume_;
  File& file_;
  std::uint32_t root_, last_, size_, more_;
  std::uint32_t stand_in_ = 0, end_ = 0,
                before_entry_ = 0;  // clusters; the last is 0 if there is none
  std::uint32_t free_count_ = Volume::kUnknown;
};

Trouble trouble_with(const storage::FileHeader& header, const File& file) {
  switch (header.condition()) {
    case storage::Condition::kNoWorld: return Trouble::kNotAWorld;
    case storage::Condition::kDamaged: return Trouble::kDamagedWorld;
    case storage::Condition::kNewer: return Trouble::kNewerWorld;
    case storage::Condition::kSound: break;
  }
  if (header.length > file.size) return Trouble::kDamagedWorld;
  if (header.length > storage::kLongestFileWithTail) return Trouble::kTooLarge;
  return file.is_read_only ? Trouble::kReadOnly : Trouble::kNone;
}

}  // namespace

storage::FileHeader prepare_world(Volume& volume, File& file, FileMap& map) {
  Blocks& blocks = volume.blocks;
  storage::FileHeader header;
  const std::uint32_t last_cluster = map.read(volume, file);
  if (map.blocks() == 0) {
    blocks.fail(Trouble::kNotAWorld);
    return header;
  }
  std::ranges::copy(blocks.load(map.on_card(0)).first(sizeof header), buffer_of(header).begin());
  blocks.fail(trouble_with(header, file));
  volume.mend();
  const std::uint32_t tail = storage::start_of_tail(header.length);
  if (!blocks.is_well() || file.size >= tail + storage::kTailBytes) return header;

  if (!volume.can_be_changed()) blocks.fail(Trouble::kUnusual);
  Lengthening lengthening(volume, file, last_cluster, tail + storage::kTailBytes);
  lengthening.prepare();
  map.read(volume, file);
  // Free clusters may still hold the tail of a file that was deleted.
  for (std::uint32_t root = 0; root < storage::Root::kSectors && blocks.is_well(); ++root) {
    blocks.blank(map.on_card((tail + root * storage::Flash::kSectorBytes) / Disk::kBlockBytes));
  }
  lengthening.commit();
  return header;
}

}  // namespace engine::card
