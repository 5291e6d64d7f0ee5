// A card's FAT32 file system, by Microsoft's specification: where it is, and its table of clusters.
#pragma once

#include <cstdint>

#include "engine/card/blocks.hpp"

namespace engine::card {

// Whatever goes wrong is noted in `blocks`.
class Volume {
 public:
  static constexpr std::uint32_t kFree = 0, kEndOfChain = 0x0FFF'FFFF;
  enum class Table : std::uint8_t { kFirst, kSecond };

  // Finds the first one: in a partition of either scheme, or on the bare card. Writes nothing.
  explicit Volume(storage::Disk& card);

  std::uint32_t root() const { return root_; }
  std::uint32_t blocks_per_cluster() const { return blocks_per_cluster_; }
  std::uint32_t clusters_for(std::uint32_t bytes) const;
  std::uint32_t cluster_count() const { return clusters_; }
  bool is_cluster(std::uint32_t number) const { return number - kFirstCluster < clusters_; }
  std::uint32_t first_block_of(std::uint32_t cluster) const;
  // The one after that in the card's order, and round again.
  std::uint32_t beyond(std::uint32_t cluster) const {
    return is_cluster(cluster + 1) ? cluster + 1 : kFirstCluster;
  }

  // The table that these three use is the one in force, until work_on() names another.
  std::uint32_t next(std::uint32_t cluster);
  bool ends_chain(std::uint32_t cluster) { return next(cluster) >= 0x0FFF'FFF8; }
  void link(std::uint32_t cluster, std::uint32_t following);

  // Changing it: docs/design/card.md.

  // Whether it has the two tables and the spare blocks which that takes.
  bool can_be_changed() const { return can_be_changed_; }
  void work_on(Table table) { table_ = table; }
  // With one write, these make only that table count and the root begin there, or both count again.
  void show_only(Table table, std::uint32_t root);
  void show_both();
  // From the first table to the second: the blocks with the entries from one cluster round to
  // another.
  void copy_entries(std::uint32_t first, std::uint32_t last);
  // Puts the second table back, if a change was cut short.
  void mend();
  // The hint for a PC. kUnknown is always right.
  static constexpr std::uint32_t kUnknown = UINT32_MAX;
  std::uint32_t exchange_free_count(std::uint32_t count);

  Blocks blocks;

 private:
  static constexpr std::uint32_t kFirstCluster = 2, kEntriesPerBlock = 128;

  Trouble find_in_partitions();
  Trouble find_in_guid_partitions();
  Trouble find_at(std::uint32_t start);
  void note_tables();
  std::uint32_t block_of_entry(Table table, std::uint32_t cluster) const;
  void write_boot_block(unsigned tables, std::uint32_t reserved, std::uint32_t table_blocks,
                        unsigned backup);

  // In blocks.
  std::uint32_t start_ = 0, reserved_ = 0, table_blocks_ = 0, data_ = 0, hints_ = 0;
  std::uint32_t blocks_per_cluster_ = 1;
  std::uint32_t clusters_ = 0, root_ = 0;
  Table table_ = Table::kFirst;
  bool can_be_changed_ = false;
  bool is_cut_short_ = false;
};

}  // namespace engine::card
