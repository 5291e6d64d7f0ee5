#include "engine/card/file_map.hpp"

#include <algorithm>

namespace engine::card {

std::uint32_t FileMap::read(Volume& volume, const File& file) {
  pieces_.clear();
  blocks_ = 0;
  std::uint32_t last = 0;
  for (std::uint32_t left = volume.clusters_for(file.size); left > 0 && volume.blocks.is_well();
       --left) {
    const std::uint32_t cluster = blocks_ == 0 ? file.first_cluster : volume.next(last);
    if (!volume.is_cluster(cluster)) volume.blocks.fail(Trouble::kDamaged);
    if (cluster != last + 1) {
      if (pieces_.full()) volume.blocks.fail(Trouble::kScattered);
      pieces_.add({blocks_, volume.first_block_of(cluster)});
    }
    last = cluster;
    blocks_ += volume.blocks_per_cluster();
  }
  if (blocks_ != 0 && !volume.ends_chain(last)) volume.blocks.fail(Trouble::kDamaged);
  if (!volume.blocks.is_well()) blocks_ = 0;
  return last;
}

std::uint32_t FileMap::on_card(std::uint32_t block) const {
  const Piece& piece = std::ranges::upper_bound(pieces_.items(), block, {}, &Piece::in_file)[-1];
  return piece.on_card + (block - piece.in_file);
}

}  // namespace engine::card
