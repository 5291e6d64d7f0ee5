// Where on the card each block of a file is.
#pragma once

#include <cstdint>

#include "engine/base/list.hpp"
#include "engine/card/folder.hpp"

namespace engine::card {

class FileMap {
 public:
  static constexpr unsigned kMostPieces = 256;

  // Follows the whole chain, which must suit the file's size. Returns its last cluster.
  std::uint32_t read(Volume& volume, const File& file);
  std::uint32_t blocks() const { return blocks_; }
  // For one of those.
  std::uint32_t on_card(std::uint32_t block) const;

 private:
  struct Piece {
    std::uint32_t in_file, on_card;  // its first block
  };

  List<Piece, kMostPieces> pieces_;
  std::uint32_t blocks_ = 0;
};

}  // namespace engine::card
